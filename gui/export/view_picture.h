// Any view as a picture, drawn by the same code as on the screen and so as vectors where the
// format has them. Buttons, scroll bars and widgets with the property "screenOnly" are left out,
// and what has to be scrolled on the screen is shown whole.
#pragma once

#include <QCoreApplication>
#include <QStringList>
#include <optional>

class QWidget;

namespace warplens {

class ViewPicture {
    Q_DECLARE_TR_FUNCTIONS(ViewPicture)
public:
    static constexpr int longestSide = 6000;

    /// The endings of the files that can be written.
    static QStringList formats() { return {"png", "svg", "pdf"}; }
    /// The path's ending chooses the format. Gives the reason of a failure, which leaves an
    /// earlier file as it was.
    [[nodiscard]] static std::optional<QString> save(QWidget& view, const QString& path);
    /// As an image and as SVG.
    static void copy(QWidget& view);
};

}  // namespace warplens
