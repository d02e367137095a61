#include "gui/window/recovery_strip.h"

#include "gui/state/recovery.h"
#include "gui/state/workbench.h"

namespace warplens {

void RecoveryStrip::start(const QString& folder) {
    auto* recovery = new Recovery(workbench, folder, this);
    const auto dismiss = [this] { hide(); };
    connect(recovery, &Recovery::failureChanged, this, [=, this](const QString& reason) {
        tell(tr("Unsaved text would not survive a crash, since %1 cannot be written: %2")
                 .arg(folder, reason),
             tr("Dismiss"), dismiss);
        setHidden(reason.isEmpty());
    });
    const QString opened = workbench.document().path;
    const QStringList titles = recovery->adopt();
    if (titles.isEmpty()) {
        return;
    }
    tell(tr("Unsaved text is back from the last time: %1. The File menu lists it.")
             .arg(titles.join(", ")),
         tr("Dismiss"), dismiss);
    // The file that the window was started with stays in front.
    const auto& documents = workbench.documents();
    if (!opened.isEmpty()) {
        workbench.showDocument(std::ranges::find(documents, opened, &Document::path) -
                               documents.begin());
    }
}

}  // namespace warplens
