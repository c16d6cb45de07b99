#pragma once

#include <QPainter>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "views/timeline/label_painter.h"
#include "views/timeline/scene.h"

namespace loopscope::gui {

/// Draws slices. A lane becomes one line of pixels, which is then stretched to the lane's height,
/// so that its cost follows the width of the screen and not the number of slices.
class LanePainter {
 public:
  explicit LanePainter(const Scene& scene) : scene_(scene) {}

  /// Call when the trace or the theme has changed.
  void Reset() {
    colours_.clear();
    names_.clear();
  }
  /// Call before each frame. A picture that `is_vector` gets rectangles and text, and no pixels.
  void Begin(QPainter& painter, bool is_vector);
  void DrawLane(TrackId track, size_t lane, TrackLayout::Band band);
  /// When any track of a folded group is busy.
  void DrawActivity(const TrackNode& group, TrackLayout::Band band);

 private:
  struct Pixels {
    int first = 0;
    int after = 0;
  };

  std::span<const Lane::Span> Visible(const Lane& lane);
  Pixels PixelsOf(const Lane::Span& span) const;
  QRgb ColourOf(const Lane::Span& span);
  QRgb Dimmed(QRgb colour) const;
  void Fill(const Lane& lane, bool dimmed, TrackLayout::Band band);
  void Decorate(const Lane::Span& span, Pixels pixels, TrackLayout::Band band);
  void DrawLine(TrackLayout::Band band);
  void DrawShapes(TrackLayout::Band band);

  const Scene& scene_;
  QPainter* painter_ = nullptr;
  bool is_vector_ = false;
  double density_ = 1;  // Pixels of the line to one of the canvas.
  double pixels_per_nano_ = 1;
  QRgb base_ = 0;
  QRgb untimed_ = 0;
  uint32_t fade_ = 0;  // Of 256.
  std::optional<StringId> hovered_name_;
  std::unique_ptr<LabelPainter> labels_;
  std::vector<QRgb> colours_;                                     // By name, found on first use.
  std::unordered_map<StringId, std::vector<std::string>> names_;  // Ever shorter forms.
  std::vector<QRgb> line_;
  std::vector<Lane::Span> scratch_;
  std::vector<std::pair<int, QRgb>> instants_;
  QList<QRect> peers_;
};

}  // namespace loopscope::gui
