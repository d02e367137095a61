// A text editor for CUDA C++ in the window's style, with marks on its lines. It knows nothing of
// runs or documents.
#pragma once

#include "engine/model/model.h"

#include <Qsci/qsciscintilla.h>
#include <map>

namespace warplens {

class CodeView : public QsciScintilla {
    Q_OBJECT
public:
    CodeView();

    /// The text as UTF-8, byte for byte.
    [[nodiscard]] std::string bytes() const;
    /// Starts over, with no undo history.
    void load(const std::string& source);
    /// Replaces only the part that differs, as one undo step.
    void rewrite(const std::string& source);

    // Lines count from 1.
    void clearFindings();
    /// `spelledOut` also underlines the place and writes the message below the line.
    void markFinding(const Finding& finding, bool spelledOut);
    /// 0 lights none.
    void lightLine(uint32_t line, const QColor& colour, const std::vector<uint32_t>& related);
    [[nodiscard]] uint32_t litLine() const;
    /// The line of the shown step; 0 marks none.
    void markStep(uint32_t line);
    [[nodiscard]] uint32_t stepLine() const;
    void revealLine(uint32_t line);
    /// Short texts at the right end of lines.
    void setLineNotes(std::map<uint32_t, QString> byLine);
    [[nodiscard]] const std::map<uint32_t, QString>& lineNotes() const { return notes; }

    /// In the viewport, without the margins.
    [[nodiscard]] QRect lineRect(uint32_t line) const;
    /// The empty margin between the line numbers and the text.
    [[nodiscard]] QRect spareMargin() const;
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;

private:
    /// From 0, counting the messages between lines too.
    [[nodiscard]] int displayRow(uint32_t line) const;
    void styleText();
    void styleMargins();
    void fitLineNumbers();

    std::map<uint32_t, QString> notes;
};

}  // namespace warplens
