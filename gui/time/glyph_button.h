// A button of the time bar, with a sign as on a player.
#pragma once

#include <QPushButton>

namespace warplens {

class GlyphButton : public QPushButton {
    Q_OBJECT
public:
    enum class Glyph : uint8_t { Start, Back, Play, Pause, Forward, End };

    GlyphButton(Glyph shown, const QString& name);

    void setGlyph(Glyph shown);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Glyph glyph;
};

}  // namespace warplens
