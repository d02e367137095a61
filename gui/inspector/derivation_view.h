// An index expression as it is written, with each term's number right under it.
#pragma once

#include "engine/model/model.h"

#include <QWidget>

namespace warplens {

class DerivationView : public QWidget {
    Q_OBJECT
public:
    enum class Ink : uint8_t { Source, Number, Result };
    struct Piece {
        QString text;
        QRect rect;
        Ink ink = Ink::Source;
    };

    DerivationView();

    void setDerivations(std::vector<Derivation> shown);
    /// Everything that is drawn at a width; long expressions wrap between their terms.
    [[nodiscard]] std::vector<Piece> pieces(int room) const;
    [[nodiscard]] int heightForWidth(int room) const override;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void claimHeight();

    std::vector<Derivation> derivations;
};

}  // namespace warplens
