#include "views/timeline/style_switches.h"

#include <QHBoxLayout>

#include "charts/parts.h"
#include "document/qt_text.h"
#include "report/results/efficiency.h"

namespace loopscope::gui {

StyleSwitches::StyleSwitches() {
  (new QHBoxLayout(this))->setContentsMargins(6, 0, 4, 0);
  python_ = AddSwitch("python_frames", tr("Python frames"), tr("Show Python frames (Y)"));
  classes_ = AddSwitch("colour_by_class", tr("Kernel classes"),
                       tr("Colour each kernel by its class, such as GEMM or attention (K)"));
  legend_->setObjectName("classLegend");
  legend_->setTextFormat(Qt::RichText);
  legend_->setAlignment(Qt::AlignRight);
  legend_->setContentsMargins(4, 0, 4, 2);
  legend_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  legend_->hide();
}

QCheckBox* StyleSwitches::AddSwitch(const char* command, const QString& text, const QString& tip) {
  auto* box = new QCheckBox(text);
  box->setObjectName(command);
  box->setToolTip(tip);
  box->setFocusPolicy(Qt::TabFocus);
  layout()->addWidget(box);
  connect(box, &QCheckBox::clicked, this, [this, command] { Q_EMIT Clicked(command); });
  return box;
}

void StyleSwitches::Follow(const Scene& scene) {
  python_->setChecked(scene.style.shows_python);
  python_->setVisible(scene.lanes->has_python());
  classes_->setChecked(scene.style.colours_by_class);
  classes_->setVisible(scene.style.colours_by_class ||
                       (!scene.trace().meaning.devices.empty() && !scene.document.record().run));
  QStringList entries;
  for (size_t index = 0; scene.style.colours_by_class && index < kWorkClasses; ++index) {
    const auto work_class = static_cast<WorkClass>(index);
    entries << QStringLiteral("<span style='color:%1'>■</span>&nbsp;%2")
                   .arg(ClassColour(work_class).name(),
                        ToQt(report::ClassName(work_class)).toHtmlEscaped());
  }
  legend_->setText(entries.join(QStringLiteral(" &nbsp; ")));
  legend_->setVisible(!entries.empty() && !isHidden());
}

}  // namespace loopscope::gui

#include "moc_style_switches.cpp"
