#include "gui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QPointer>
#include <QRegularExpression>
#include <QWidget>
#include <algorithm>
#include <vector>

// A static library's resources are linked only when named, and Qt wants that outside namespaces.
static void linkResources() {  // NOLINT(misc-use-anonymous-namespace)
    Q_INIT_RESOURCE(theme);
    Q_INIT_RESOURCE(icons);
}

namespace warplens::theme {
namespace {

struct Follower {
    QPointer<QObject> owner;
    std::function<void()> restyle;
};

// Like Qt's own style, the appearance belongs to the whole application.
Appearance current;
constinit Palette palette = lightPalette;
std::vector<Follower> followers;

QFont makeFont(const QStringList& families, QFont::StyleHint hint, int pixels,
               QFont::Weight weight) {
    QFont font(families);
    font.setStyleHint(hint);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

QString zoomed(const QString& sheet) {
    // Lengths of 1px are hairlines, and stay so.
    static const QRegularExpression length(R"(\b([2-9]|\d\d+)px)");
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : length.globalMatch(sheet)) {
        result += sheet.mid(copied, match.capturedStart() - copied);
        // Rounded down, since Qt drops a radius that is more than half of its box.
        result += QString("%1px").arg(static_cast<int>(match.captured(1).toInt() * current.zoom));
        copied = match.capturedEnd();
    }
    return result + sheet.mid(copied);
}

QString styleSheet() {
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
        {"@chosen", tint(accent, current.dark ? 0.16F : 0.1F)}};
    QFile file(":/theme/window.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    for (const auto& [name, colour] : colours) {
        sheet.replace(name, colour.name());
    }
    return zoomed(sheet.replace("@variant", current.dark ? "-dark" : ""));
}

/// For what the style sheet does not reach, such as the inside of a file dialog.
QPalette widgetPalette() {
    QPalette colours(ink, paper, rule, faint, rule, ink, paper, paper, paper);
    colours.setColor(QPalette::Highlight, accent);
    colours.setColor(QPalette::HighlightedText, paper);
    colours.setColor(QPalette::PlaceholderText, muted);
    colours.setColor(QPalette::Link, accent);
    return colours;
}

}  // namespace

const QColor& paper = palette.paper;
const QColor& desk = palette.desk;
const QColor& rule = palette.rule;
const QColor& inputCell = palette.inputCell;
const QColor& ink = palette.ink;
const QColor& muted = palette.muted;
const QColor& faint = palette.faint;
const QColor& accent = palette.accent;
const QColor& error = palette.error;
const QColor& warning = palette.warning;
const QColor& success = palette.success;
const QColor& veil = palette.veil;
const QColor& codeKeyword = palette.codeKeyword;
const QColor& codeLiteral = palette.codeLiteral;
const QColor& codeComment = palette.codeComment;
const QColor& codeBuiltIn = palette.accent;

Appearance appearance() {
    return current;
}

void setAppearance(Appearance wanted) {
    wanted.zoom = std::clamp(wanted.zoom, leastZoom, mostZoom);
    if (std::exchange(current, wanted) == wanted) {
        return;
    }
    palette = wanted.dark ? darkPalette : lightPalette;
    // A copy, since a follower may make widgets that follow too.
    for (const Follower& follower : std::vector(followers)) {
        if (!follower.owner.isNull()) {
            follower.restyle();
        }
    }
}

int px(double pixels) {
    return qRound(pixels * current.zoom);
}

void onChange(QObject* owner, const std::function<void()>& restyle) {
    std::erase_if(followers, [](const Follower& follower) { return follower.owner.isNull(); });
    followers.push_back({owner, restyle});
}

void follow(QObject* owner, const std::function<void()>& restyle) {
    onChange(owner, restyle);
    restyle();
}

QColor blockColour(uint64_t block) {
    return palette.blocks.at(block % blockColourCount);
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
    return makeFont({"Inter", "sans-serif"}, QFont::SansSerif, px(pixels), weight);
}

QFont codeFont(int pixels, QFont::Weight weight) {
    return fittedFont(px(pixels), weight);
}

QFont fittedFont(int pixels, QFont::Weight weight) {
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
    font.setPointSizeF(px(pixels) * 72.0 / editor.logicalDpiY());
    return font;
}

void apply(QWidget& window) {
    linkResources();
    follow(&window, [&window] {
        QApplication::setPalette(widgetPalette());
        window.setStyleSheet(styleSheet());
    });
}

}  // namespace warplens::theme
