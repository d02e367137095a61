// Searches the source, from a strip below the editor that shows while it is in use.
#pragma once

#include <QFrame>

class QLineEdit;
class QsciScintilla;

namespace warplens {

class FindBar : public QFrame {
    Q_OBJECT
public:
    explicit FindBar(QsciScintilla& searched);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// `skip` passes over the match that is selected.
    void search(bool forward, bool skip);

    QsciScintilla& editor;
    QLineEdit* words;
};

}  // namespace warplens
