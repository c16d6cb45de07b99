#include "views/timeline/lane_painter.h"

#include "attribution/frame_times.h"
#include "charts/parts.h"
#include "report/names.h"
#include "theme/theme.h"

namespace loopscope::gui {
namespace {

constexpr int kLabelPadding = 3;
constexpr int kInstantRadius = 4;
constexpr QRgb kLabelColour = 0x16181C;

}  // namespace

void LanePainter::Begin(QPainter& painter, bool is_vector) {
  painter_ = &painter;
  is_vector_ = is_vector;
  density_ = is_vector ? 1 : painter.deviceTransform().m11();
  line_.resize(static_cast<size_t>(std::max(1, qRound(scene_.area.width() * density_))));
  pixels_per_nano_ = density_ / scene_.scale.NanosPerPixel();
  colours_.resize(scene_.trace().strings.size());
  if (!labels_ || labels_->font() != scene_.font)
    labels_ = std::make_unique<LabelPainter>(scene_.font);
  base_ = scene_.palette.color(QPalette::Base).rgb();
  untimed_ = theme::IsDark() ? 0xFF9AA0A8 : 0xFFD3D6DB;
  // Someone who clicks from slice to slice still needs to see the others well.
  fade_ =
      scene_.document.selection().current().slice == kNoSlice ? 184 : (theme::IsDark() ? 90 : 140);
  hovered_name_.reset();
  if (scene_.hovered != kNoSlice) hovered_name_ = scene_.trace().slices.name[scene_.hovered];
}

std::span<const Lane::Span> LanePainter::Visible(const Lane& lane) {
  const TimeScale& scale = scene_.scale;
  return lane.Visible(scene_.trace(), scale.TimeAt(scale.left),
                      scale.TimeAt(scale.left + scale.width),
                      static_cast<int64_t>(1 / pixels_per_nano_), scratch_);
}

// However short a slice is, it gets a pixel.
LanePainter::Pixels LanePainter::PixelsOf(const Lane::Span& span) const {
  const auto last = static_cast<double>(line_.size());
  const auto pixel = [&](int64_t time, double most) {
    const double x =
        (static_cast<double>(time - scene_.scale.origin) - scene_.scale.begin) * pixels_per_nano_;
    // The result is an index, so a NaN must become 0 too.
    return x > 0 ? static_cast<int>(std::min(x, most)) : 0;
  };
  const int first = pixel(span.start, last - 1);
  return {first, std::max(first + 1, pixel(span.end, last))};
}

QRgb LanePainter::ColourOf(const Lane::Span& span) {
  if (scene_.classes) {
    const std::optional<WorkClass> work_class = (*scene_.classes)[span.slice];
    return work_class ? ClassColour(*work_class).rgb() : untimed_;
  }
  // In a run, what was not timed call by call stays grey.
  if (scene_.document.record().run && !IsStepOrCall(scene_.trace(), span.slice) &&
      scene_.trace().Category(span.slice) != category::kWorker)
    return untimed_;
  QRgb& colour = colours_[span.name];
  if (colour == 0) colour = theme::NameColour(scene_.trace().strings[span.name]).rgb();
  return colour;
}

QRgb LanePainter::Dimmed(QRgb colour) const {
  const auto mix = [&](uint32_t mask) {
    return ((colour & mask) * (256 - fade_) + (base_ & mask) * fade_) >> 8 & mask;
  };
  return 0xFF000000 | mix(0xFF00FF) | mix(0x00FF00);
}

void LanePainter::Fill(const Lane& lane, bool dimmed, TrackLayout::Band band) {
  constexpr int kWide = 4;
  // Of the slices within one pixel the longest gets it. A wide one can spare that pixel.
  int contested = -1;
  int64_t longest = 0;
  for (const Lane::Span& span : Visible(lane)) {
    Pixels pixels = PixelsOf(span);
    const int width = pixels.after - pixels.first;
    if (pixels.first == contested && width == 1 && span.end - span.start <= longest) continue;
    const QRgb colour = dimmed ? Dimmed(ColourOf(span)) : ColourOf(span);
    if (width == 1) {
      line_[contested = pixels.first] = colour;
      longest = span.end - span.start;
      const bool has_room = instants_.empty() || std::abs(pixels.first - instants_.back().first) >
                                                     2 * kInstantRadius * density_;
      if (longest == 0 && has_room && scene_.trace().Has(span.slice, slice_flag::kInstant))
        instants_.emplace_back(pixels.first, colour);
      continue;
    }
    if (pixels.first == contested) ++pixels.first;
    // A gap sets it off from its neighbour.
    if (width >= kWide && std::cmp_less(pixels.after, line_.size())) --pixels.after;
    std::fill(line_.begin() + pixels.first, line_.begin() + pixels.after, colour);
    if (width >= kWide) Decorate(span, pixels, band);
  }
}

void LanePainter::Decorate(const Lane::Span& span, Pixels pixels, TrackLayout::Band band) {
  if (band.height < labels_->line_height()) return;
  const QRect rect(scene_.area.left() + static_cast<int>(pixels.first / density_), band.top,
                   static_cast<int>((pixels.after - pixels.first) / density_), band.height);
  if (span.name == hovered_name_) peers_ << rect.adjusted(0, 0, -1, -1);
  QRect room = rect.adjusted(kLabelPadding, 0, -kLabelPadding, 0);
  if (room.width() < labels_->least_width()) return;
  const Trace& trace = scene_.trace();
  if (band.height >= 2 * labels_->line_height() && room.width() > 2 * labels_->least_width()) {
    room.setHeight(band.height - labels_->line_height());
    const std::string time = FormatDuration(static_cast<double>(trace.slices.duration[span.slice]));
    if (labels_->Fits(time, room.width()))
      labels_->Add(room.translated(0, labels_->line_height()), time);
  }
  std::vector<std::string>& forms = names_[span.name];
  if (forms.empty()) forms = report::ShorterNames(trace.strings[span.name]);
  const auto fits = [&](const std::string& form) { return labels_->Fits(form, room.width()); };
  labels_->Add(room, *std::find_if(forms.begin(), forms.end() - 1, fits));
}

void LanePainter::DrawLine(TrackLayout::Band band) {
  const QRect area = scene_.area;
  if (!is_vector_) {
    const QImage image(reinterpret_cast<const uchar*>(line_.data()), static_cast<int>(line_.size()),
                       1, QImage::Format_ARGB32_Premultiplied);
    return painter_->drawImage(QRect(area.left(), band.top, area.width(), band.height), image);
  }
  for (auto run = line_.begin(); run != line_.end();) {
    const auto after =
        std::find_if(run, line_.end(), [run](QRgb colour) { return colour != *run; });
    if (*run != 0) {
      painter_->fillRect(area.left() + static_cast<int>(run - line_.begin()), band.top,
                         static_cast<int>(after - run), band.height, QColor(*run));
    }
    run = after;
  }
}

void LanePainter::DrawShapes(TrackLayout::Band band) {
  if (band.height >= labels_->line_height()) {
    painter_->setPen(Qt::NoPen);
    for (const auto& [pixel, colour] : instants_) {
      const QPointF tip(scene_.area.left() + (pixel + 0.5) / density_, band.top);
      const std::array corners{tip, tip + QPointF(kInstantRadius, band.height),
                               tip + QPointF(-kInstantRadius, band.height)};
      painter_->setBrush(QColor(colour));
      painter_->drawConvexPolygon(corners.data(), corners.size());
    }
  }
  painter_->setPen(theme::MutedText());
  painter_->setBrush(Qt::NoBrush);
  painter_->drawRects(peers_);
  instants_.clear();
  peers_.clear();
}

void LanePainter::DrawLane(TrackId track, size_t lane, TrackLayout::Band band) {
  const auto draw = [&](const Lane& slices, bool dimmed) {
    std::ranges::fill(line_, 0);
    Fill(slices, dimmed, band);
    DrawLine(band);
    DrawShapes(band);
    const bool is_faint = dimmed && scene_.document.selection().current().slice == kNoSlice;
    labels_->Draw(*painter_, is_faint ? theme::MutedText() : QColor(kLabelColour), is_vector_);
  };
  draw(scene_.lanes->Of(track)[lane], scene_.highlight != nullptr);
  if (scene_.highlight == nullptr) return;
  if (const auto lit = scene_.highlight->lanes.find({track, lane});
      lit != scene_.highlight->lanes.end())
    draw(lit->second, false);
}

void LanePainter::DrawActivity(const TrackNode& group, TrackLayout::Band band) {
  // Each costs as much as a lane does, and a few show when a group is busy.
  constexpr size_t kMaxTracks = 8;
  std::vector<const Lane*> lanes;
  for (const TrackId track : group.Tracks()) {
    if (!scene_.lanes->Of(track).empty()) lanes.push_back(scene_.lanes->Of(track).data());
  }
  std::ranges::stable_sort(lanes, std::greater(),
                           [](const Lane* lane) { return lane->slices().size(); });
  lanes.resize(std::min(lanes.size(), kMaxTracks));
  std::ranges::fill(line_, 0);
  const QRgb colour = theme::Blend(QColor(base_), theme::MutedText(), 0.45).rgb();
  for (const Lane* lane : lanes) {
    for (const Lane::Span& span : Visible(*lane)) {
      const Pixels pixels = PixelsOf(span);
      std::fill(line_.begin() + pixels.first, line_.begin() + pixels.after, colour);
    }
  }
  DrawLine(band);
}

}  // namespace loopscope::gui
