#include "gui/window/notice_strip.h"

#include "gui/theme/widgets.h"

namespace warplens {

NoticeStrip::NoticeStrip(const QString& name)
    : message(named(makeParagraph({}, "body"), name)),
      button(makeButton({}, name + "Action", "link")) {
    withRole(this, "strip");
    QHBoxLayout* row = makeRow({message, button}, 16);
    row->setContentsMargins(12, 3, 12, 3);
    row->setStretch(0, 1);
    setLayout(row);
    // A copy, since the deed may lead to another notice.
    connect(button, &QPushButton::clicked, this, [this] { std::function<void()>{action}(); });
    hide();
}

void NoticeStrip::tell(const QString& text, const QString& caption, std::function<void()> deed) {
    message->setText(text);
    button->setText(caption);
    button->setVisible(!caption.isEmpty());
    action = std::move(deed);
    show();
}

}  // namespace warplens
