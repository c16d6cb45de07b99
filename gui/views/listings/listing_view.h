#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QToolButton>

#include "record/pipeline.h"
#include "views/listings/listing_code.h"

namespace loopscope::gui {

/// The selected kernel in one language, after any of the passes that give that language.
class ListingView : public QWidget {
  Q_OBJECT

 public:
  ListingView(Document& document, std::string_view language, const QString& title,
              QString hint = tr("Run the program (F5) to see what its kernels become."));

 private:
  void ListPasses();
  void ShowPass();
  std::optional<size_t> PassBefore() const;

  Document& document_;
  std::string language_;
  QString hint_;  // While there are no kernels.
  QComboBox* pass_ = new QComboBox;
  QCheckBox* diff_ = new QCheckBox(tr("Diff"));
  QToolButton* previous_ = new QToolButton;
  QToolButton* next_ = new QToolButton;
  ListingCode* code_;
  QString chosen_;  // The title of the pass that the user chose, which outlasts a run.
  const Listing* listed_ = nullptr;
  std::vector<DumpLink> links_;  // If the passes are those of a folder of dumps.
};

}  // namespace loopscope::gui
