// The controls of a set-up, whose values are the user's or else guesses.
#pragma once

#include <QLineEdit>

namespace warplens {

class Workbench;

/// Marks the control as holding a guess, unless `reason` is empty. `about` opens its tooltip.
void showGuess(QWidget* control, const std::string& reason, const QString& about = {});

/// When a finding offers to change a setting, the control of that name inside `panel` comes into
/// view and takes the keyboard.
void revealOnRequest(QWidget* panel, const Workbench& bench);

/// One line of text that counts once it is complete. Emptied, it gives the choice back.
class SettingField : public QLineEdit {
    Q_OBJECT
public:
    explicit SettingField(const QString& name);

    /// Leaves what is half typed alone.
    void showSetting(const std::string& value);

signals:
    void entered(const std::string& value);
};

}  // namespace warplens
