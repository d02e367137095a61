// The look of the window: every colour and font is named here and nowhere else. Colours and zoom
// change while the window runs, so views read them when they paint, or follow onChange.
#pragma once

#include "gui/theme/palette.h"

#include <QFont>
#include <functional>

class QObject;
class QWidget;

namespace warplens::theme {

extern const QColor& paper;
extern const QColor& desk;
extern const QColor& rule;
extern const QColor& inputCell;
extern const QColor& ink;
extern const QColor& muted;
extern const QColor& faint;
extern const QColor& accent;
extern const QColor& error;
extern const QColor& warning;
extern const QColor& success;

/// Laid over a picture that is out of date.
extern const QColor& veil;

extern const QColor& codeKeyword;
extern const QColor& codeBuiltIn;
extern const QColor& codeLiteral;
extern const QColor& codeComment;

/// Neighbouring blocks differ, and none has the red of a mistake.
QColor blockColour(uint64_t block);
/// `colour` thinned with paper; a strength of 1 leaves it as it is.
QColor tint(const QColor& colour, float strength);
QColor translucent(QColor colour, float opacity);

inline constexpr double leastZoom = 0.8;
inline constexpr double mostZoom = 2.5;

struct Appearance {
    bool dark = false;
    /// Of text, and of all that is sized to fit it.
    double zoom = 1;

    bool operator==(const Appearance&) const = default;
};

[[nodiscard]] Appearance appearance();
void setAppearance(Appearance wanted);
/// A length in pixels, zoomed.
[[nodiscard]] int px(double pixels);
/// Calls `restyle` after each change of the appearance, for as long as `owner` lives.
void onChange(QObject* owner, const std::function<void()>& restyle);
/// The same, and once now.
void follow(QObject* owner, const std::function<void()>& restyle);

/// These two zoom the size that they are given.
QFont textFont(int pixels = 13, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels = 12, QFont::Weight weight = QFont::Normal);
/// A code font of exactly this size, for text that is fitted to its room.
QFont fittedFont(int pixels, QFont::Weight weight = QFont::Normal);

/// A code font in points, which are all that QScintilla understands.
QFont editorFont(const QWidget& editor, int pixels = 12);

/// Styles a window and all inside it, from now on. A widget picks its variant by the property
/// "role".
void apply(QWidget& window);

}  // namespace warplens::theme
