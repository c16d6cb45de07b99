#include "language/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

#include "report/language.h"

namespace loopscope::gui {
namespace {

bool InstallCatalogue(const QLocale& locale, const QString& name, const QString& folder) {
  auto* translator = new QTranslator(QCoreApplication::instance());
  return translator->load(locale, name, QStringLiteral("_"), folder) &&
         QCoreApplication::installTranslator(translator);
}

}  // namespace

void InstallLanguage(const QString& code) {
  qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>());
  const QLocale locale = code.isEmpty() ? QLocale::system() : QLocale(code);
  const QString name = QStringLiteral("loopscope");
  const QString folder = QStringLiteral(":/translations");
  SetCurrentLanguage(report::English());
  if (InstallCatalogue(locale, name, folder)) {
    const QString installed =
        QCoreApplication::instance()->findChildren<QTranslator*>().back()->language();
    if (const report::Language* language = report::FindLanguage(installed.toStdString()))
      SetCurrentLanguage(*language);
    // For the dialogs and buttons that Qt words itself.
    InstallCatalogue(locale, QStringLiteral("qtbase"),
                     QLibraryInfo::path(QLibraryInfo::TranslationsPath));
  } else {
    InstallCatalogue(QLocale(QLocale::English), name, folder);  // It has the plural forms.
  }
}

}  // namespace loopscope::gui
