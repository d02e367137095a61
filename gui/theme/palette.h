// The colours of the light and the dark theme. Text reads on paper in both, and neighbouring
// blocks differ for eyes that lack any one kind of cone.
#pragma once

#include <QColor>
#include <array>

namespace warplens::theme {

inline constexpr int blockColourCount = 6;

struct Palette {
    QColor paper;
    QColor desk;
    QColor rule;
    QColor inputCell;
    QColor ink;
    QColor muted;
    QColor faint;
    QColor accent;
    QColor error;
    QColor warning;
    QColor success;
    QColor veil;
    QColor codeKeyword;
    QColor codeLiteral;
    QColor codeComment;
    std::array<QColor, blockColourCount> blocks;
};

inline constexpr Palette lightPalette{.paper{255, 255, 255},
                                      .desk{243, 245, 249},
                                      .rule{220, 224, 232},
                                      .inputCell{233, 237, 243},
                                      .ink{28, 35, 48},
                                      .muted{92, 102, 122},
                                      .faint{150, 159, 176},
                                      .accent{24, 95, 208},
                                      .error{198, 30, 45},
                                      .warning{166, 100, 0},
                                      .success{0, 126, 98},
                                      .veil{255, 255, 255, 165},
                                      .codeKeyword{124, 72, 200},
                                      .codeLiteral{12, 124, 112},
                                      .codeComment{104, 114, 133},
                                      .blocks{{{31, 108, 214},
                                               {0, 130, 80},
                                               {122, 72, 200},
                                               {122, 122, 0},
                                               {0, 125, 150},
                                               {128, 88, 56}}}};

inline constexpr Palette darkPalette{.paper{28, 32, 41},
                                     .desk{18, 21, 28},
                                     .rule{57, 64, 79},
                                     .inputCell{45, 51, 64},
                                     .ink{228, 232, 240},
                                     .muted{160, 170, 188},
                                     .faint{104, 114, 133},
                                     .accent{110, 168, 255},
                                     .error{255, 110, 115},
                                     .warning{240, 180, 70},
                                     .success{75, 208, 165},
                                     .veil{28, 32, 41, 165},
                                     .codeKeyword{194, 160, 255},
                                     .codeLiteral{95, 210, 190},
                                     .codeComment{138, 148, 167},
                                     .blocks{{{90, 155, 255},
                                              {90, 210, 140},
                                              {175, 135, 255},
                                              {200, 195, 70},
                                              {70, 205, 225},
                                              {214, 172, 132}}}};

}  // namespace warplens::theme
