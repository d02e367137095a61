// The look of the window: every colour and font is named here and nowhere else.
#pragma once

#include <QColor>
#include <QFont>

class QWidget;

namespace warplens::theme {

inline constexpr QColor paper{255, 255, 255};
inline constexpr QColor desk{243, 245, 249};
inline constexpr QColor rule{220, 224, 232};
inline constexpr QColor inputCell{233, 237, 243};
inline constexpr QColor ink{28, 35, 48};
inline constexpr QColor muted{98, 108, 128};
inline constexpr QColor faint{156, 165, 181};
inline constexpr QColor accent{24, 95, 208};
inline constexpr QColor error{198, 40, 40};
inline constexpr QColor warning{184, 110, 0};
inline constexpr QColor success{24, 128, 76};

/// Laid over a picture that is out of date.
inline constexpr QColor veil{255, 255, 255, 165};

inline constexpr QColor codeKeyword{124, 72, 200};
inline constexpr QColor codeBuiltIn = accent;
inline constexpr QColor codeLiteral{12, 124, 112};
inline constexpr QColor codeComment{122, 132, 150};

inline constexpr int blockColourCount = 6;
/// Neighbouring blocks differ, and none looks like the red of a mistake.
QColor blockColour(uint64_t block);
/// `colour` thinned with paper; a strength of 1 leaves it as it is.
QColor tint(const QColor& colour, float strength);
QColor translucent(QColor colour, float opacity);

QFont textFont(int pixels = 13, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels = 12, QFont::Weight weight = QFont::Normal);

/// A code font in points, which are all that QScintilla understands.
QFont editorFont(const QWidget& editor, int pixels = 12);

/// Styles a window and all inside it. A widget picks its variant by the property "role".
void apply(QWidget& window);

}  // namespace warplens::theme
