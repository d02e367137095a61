#include "gui/launch/array_row.h"

#include "gui/launch/setting_field.h"
#include "gui/launch/values_editor.h"
#include "gui/state/workbench.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"
#include "gui/theme/words.h"

#include <QComboBox>
#include <QDialog>
#include <QFileDialog>
#include <QImageReader>
#include <QMessageBox>

namespace warplens {
namespace {

/// With four numbers a pixel, the picture still covers every element.
constexpr int longestImageSide = 128;

}  // namespace

ArrayRow::ArrayRow(Workbench& bench, const Argument& array)
    : workbench(bench), passed(array),
      fill(makeChoice(QString::fromStdString("fill." + array.name))),
      length(new SettingField(QString::fromStdString("length." + array.name))) {
    const QString name = QString::fromStdString(array.name);
    // In the order of Fill.
    listItems(fill, {tr("as guessed"), tr("0, 1, 2, …"), tr("zeros"), tr("ones"), tr("random"),
                     tr("unset"), tr("a formula…"), tr("numbers…"), tr("an image…")});
    fill->setAccessibleName(tr("Contents of %1").arg(name));
    length->setMinimumWidth(40);
    QHBoxLayout* row = makeRow({makeRowLabel(name + "[]", length, wideLabel)});
    row->addWidget(fill, 1);
    row->addWidget(length, 1);
    setLayout(row);

    connect(length, &SettingField::entered, this, [this](const std::string& text) {
        bool isCount = false;
        const uint64_t count = QByteArrayView(text).toULongLong(&isCount);
        change([&](ArrayChoice& chosen) {
            chosen.count = isCount ? std::optional(count) : std::nullopt;
            chosen.length = isCount ? "" : text;
        });
    });
    connect(fill, &QComboBox::activated, this,
            [this](int place) { chooseFill(static_cast<Fill>(place)); });
}

void ArrayRow::showArgument(const Argument& array) {
    passed = array;
    const ArrayChoice chosen = choice();
    const std::string own = chosen.count ? std::to_string(*chosen.count) : chosen.length;
    length->showSetting(own.empty() ? array.length : own);
    showGuess(length, own.empty() ? array.guess : "",
              tr("%1 × %2. A number, or a formula of the scalars.")
                  .arg(Words::number(array.count), QString::fromStdString(array.type->name)));

    const bool isGuessed = chosen.fill == Fill::Automatic;
    const Fill kind = isGuessed ? array.fill : chosen.fill;
    const QString formula =
        kind == Fill::Formula ? QString::fromStdString(isGuessed ? array.contents : chosen.contents)
                              : QString();
    fill->setPlaceholderText(formula);
    fill->setCurrentIndex(formula.isEmpty() ? static_cast<int>(kind) : -1);
    showGuess(fill, isGuessed ? array.contentsGuess : "",
              formula.isEmpty() ? tr("What the array holds before the launch.")
                                : tr("Element i is %1.").arg(formula));
}

void ArrayRow::chooseFill(Fill wanted) {
    if (wanted == Fill::Image) {
        askForImage();
    } else if (wanted == Fill::Formula || wanted == Fill::Values) {
        askForValues(wanted);
    } else {
        change([&](ArrayChoice& chosen) { chosen.fill = wanted; });
    }
    showArgument(passed);
}

void ArrayRow::askForValues(Fill kind) {
    auto* dialog = named(new QDialog(this), "contentsDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("What %1 holds").arg(QString::fromStdString(passed.name)));
    dialog->setMinimumWidth(theme::px(420));
    auto* editor = new ValuesEditor(passed, "i % 4");
    editor->setKind(kind);
    if (const ArrayChoice chosen = choice(); chosen.fill == kind) {
        editor->setText(chosen.contents);
    } else if (passed.fill == kind) {
        editor->setText(passed.contents);
    }
    QPushButton* cancel = makeButton(tr("Cancel"), "cancel");
    QPushButton* run = makeButton(tr("Run"), "useContents");
    QVBoxLayout* column = makeColumn(dialog, {16, 14, 16, 14}, 8);
    column->addWidget(editor);
    column->addLayout(makeRow({nullptr, cancel, run}));
    run->setDefault(true);
    connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    connect(run, &QPushButton::clicked, this, [this, dialog, editor, kind] {
        if (editor->validate()) {
            setContents({.fill = kind, .contents = editor->text()});
            dialog->accept();
        }
    });
    dialog->open();
    editor->setFocus();
}

void ArrayRow::askForImage() {
    auto* dialog = named(new QFileDialog(this), "imageDialog");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("An image, scaled down to at most %1 × %1").arg(longestImageSide));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setNameFilters(
        {tr("Images (*.%1)").arg(QImageReader::supportedImageFormats().join(" *.")),
         tr("All files (*)")});
    connect(dialog, &QFileDialog::fileSelected, this, &ArrayRow::loadImage);
    dialog->open();
}

void ArrayRow::loadImage(const QString& path) {
    QImageReader reader(path);
    reader.setAutoTransform(true);
    QImage image = reader.read();
    if (image.isNull()) {
        auto* box = new QMessageBox(QMessageBox::Warning, tr("An image"),
                                    tr("%1 cannot be read: %2").arg(path, reader.errorString()),
                                    QMessageBox::Ok, this);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
        return;
    }
    if (std::max(image.width(), image.height()) > longestImageSide) {
        image = image.scaled(longestImageSide, longestImageSide, Qt::KeepAspectRatio,
                             Qt::SmoothTransformation);
    }
    image.convertTo(QImage::Format_RGBA8888);
    setContents({.fill = Fill::Image,
                 .pixels = {image.constBits(), image.constBits() + image.sizeInBytes()},
                 .imageWidth = static_cast<uint32_t>(image.width())});
}

void ArrayRow::setContents(ArrayChoice contents) {
    change([&](ArrayChoice& chosen) {
        chosen.fill = contents.fill;
        chosen.contents = std::move(contents.contents);
        chosen.pixels = std::move(contents.pixels);
        chosen.imageWidth = contents.imageWidth;
        if (chosen.fill != Fill::Formula) {
            chosen.count.reset();
            chosen.length.clear();
        }
    });
}

void ArrayRow::change(const std::function<void(ArrayChoice&)>& edit) {
    workbench.changeSettings([&](RunSettings& settings) { edit(settings.arrays[passed.name]); });
}

ArrayChoice ArrayRow::choice() const {
    const auto& choices = workbench.document().settings.arrays;
    return choices.contains(passed.name) ? choices.at(passed.name) : ArrayChoice();
}

}  // namespace warplens
