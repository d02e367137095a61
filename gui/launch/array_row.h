// One array of a lone kernel as controls: what it holds at the start, and how long it is.
#pragma once

#include "engine/model/model.h"

#include <QWidget>
#include <functional>

class QComboBox;

namespace warplens {

class SettingField;
class Workbench;

class ArrayRow : public QWidget {
    Q_OBJECT
public:
    ArrayRow(Workbench& bench, const Argument& array);

    void showArgument(const Argument& array);

private:
    void chooseFill(Fill wanted);
    void askForValues(Fill kind);
    void askForImage();
    void loadImage(const QString& path);
    /// Contents that have a size of their own take the place of a chosen length.
    void setContents(ArrayChoice contents);
    void change(const std::function<void(ArrayChoice&)>& edit);
    [[nodiscard]] ArrayChoice choice() const;

    Workbench& workbench;
    Argument passed;
    QComboBox* fill;
    SettingField* length;
};

}  // namespace warplens
