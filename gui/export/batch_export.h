// `warplens FILE --export OUT`: runs a file in a window that nobody sees, and writes one view of
// it.
#pragma once

#include <QCoreApplication>
#include <QSize>
#include <optional>

namespace warplens {

class MainWindow;

struct BatchExport {
    Q_DECLARE_TR_FUNCTIONS(BatchExport)
public:
    /// Returns once the file is written, or with the reason why it is not.
    [[nodiscard]] std::optional<QString> run(MainWindow& window) const;

    QString file;
    /// Its ending chooses the format.
    QString out;
    /// The rest is as typed, and may be empty.
    QString view;
    QString array;
    QString launch;
    QString size;

private:
    [[nodiscard]] std::optional<QString> runSource(MainWindow& window) const;
    [[nodiscard]] std::optional<QString> writeView(MainWindow& window, QSize wanted) const;
};

}  // namespace warplens
