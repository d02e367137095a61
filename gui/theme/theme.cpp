#include "gui/theme/theme.h"

#include <QFile>
#include <QWidget>
#include <array>

// A static library's resources are linked only when named, and Qt wants that outside namespaces.
static void linkResources() {  // NOLINT(misc-use-anonymous-namespace)
    Q_INIT_RESOURCE(theme);
    Q_INIT_RESOURCE(icons);
}

namespace warplens::theme {
namespace {

QFont makeFont(const QStringList& families, QFont::StyleHint hint, int pixels,
               QFont::Weight weight) {
    QFont font(families);
    font.setStyleHint(hint);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

}  // namespace

QColor blockColour(uint64_t block) {
    static constexpr std::array<QColor, blockColourCount> colours{{{43, 114, 208},
                                                                   {14, 148, 136},
                                                                   {126, 87, 208},
                                                                   {112, 143, 26},
                                                                   {146, 106, 66},
                                                                   {8, 140, 186}}};
    return colours.at(block % colours.size());
}

QColor tint(const QColor& colour, float strength) {
    const auto mix = [&](float own, float ground) { return ground + (own - ground) * strength; };
    return QColor::fromRgbF(mix(colour.redF(), paper.redF()), mix(colour.greenF(), paper.greenF()),
                            mix(colour.blueF(), paper.blueF()));
}

QColor translucent(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

QFont textFont(int pixels, QFont::Weight weight) {
    return makeFont({"Inter", "sans-serif"}, QFont::SansSerif, pixels, weight);
}

QFont codeFont(int pixels, QFont::Weight weight) {
    QFont font = makeFont({"JetBrains Mono", "monospace"}, QFont::Monospace, pixels, weight);
    // Ligatures would turn <<< and != into signs that a learner cannot type.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return font;
}

QFont editorFont(const QWidget& editor, int pixels) {
    // QScintilla keeps only the first family and always draws ligatures, so these have none.
    QFont font = makeFont({"JetBrains Mono NL", "DejaVu Sans Mono", "monospace"}, QFont::Monospace,
                          pixels, QFont::Normal);
    font.setFamilies({QFontInfo(font).family()});
    font.setPointSizeF(pixels * 72.0 / editor.logicalDpiY());
    return font;
}

void apply(QWidget& window) {
    linkResources();
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@paper", paper},
        {"@desk", desk},
        {"@rule", rule},
        {"@ink", ink},
        {"@muted", muted},
        {"@faint", faint},
        {"@accent", accent},
        {"@error", error},
        {"@warning", warning},
        {"@success", success},
        {"@chosen", tint(accent, 0.1F)}};
    QFile file(":/theme/window.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, colour] : colours) {
        sheet.replace(name, colour.name());
    }
    window.setStyleSheet(sheet);
}

}  // namespace warplens::theme
