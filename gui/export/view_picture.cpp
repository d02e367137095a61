#include "gui/export/view_picture.h"

#include "gui/theme/theme.h"

#include <QPdfWriter>
#include <QSvgGenerator>
#include <qcustomplot.h>

namespace warplens {
namespace {

/// Sharp on a slide.
constexpr int pixelRatio = 2;

/// A new size travels up by one widget for each turn of the event loop.
void finishLayouts() {
    constexpr int deepestNesting = 12;
    for (int level = 0; level < deepestNesting; ++level) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    }
}

/// While it lives, a view is large enough for all that it holds.
class Unscrolled {
public:
    explicit Unscrolled(QWidget& grown) : view(grown), before(grown.size()) {
        finishLayouts();
        QList<QAbstractScrollArea*> areas = view.findChildren<QAbstractScrollArea*>();
        areas << qobject_cast<QAbstractScrollArea*>(&view);
        areas.removeIf([&](const QAbstractScrollArea* area) {
            return area == nullptr || !area->isVisible() || view.isWindow();
        });
        for (const QAbstractScrollArea* area : areas) {
            for (QScrollBar* bar : {area->horizontalScrollBar(), area->verticalScrollBar()}) {
                positions.append({bar, bar->value()});
            }
        }
        // A bar may count lines and not pixels, and its area gets only a share of the growth.
        const auto hidden = [](const QScrollBar* bar, int seen) {
            return static_cast<int>(
                std::min<qint64>(qint64{bar->maximum()} * seen / std::max(bar->pageStep(), 1),
                                 ViewPicture::longestSide));
        };
        for (int round = 0; round < 4; ++round) {
            QSize more(0, 0);
            for (const QAbstractScrollArea* area : areas) {
                more = more.expandedTo(
                    {hidden(area->horizontalScrollBar(), area->viewport()->width()),
                     hidden(area->verticalScrollBar(), area->viewport()->height())});
            }
            view.resize((view.size() + more)
                            .boundedTo({ViewPicture::longestSide, ViewPicture::longestSide}));
        }
    }
    Unscrolled(const Unscrolled&) = delete;
    Unscrolled& operator=(const Unscrolled&) = delete;
    ~Unscrolled() {
        view.resize(before);
        for (const auto& [bar, value] : positions) {
            if (bar != nullptr) {
                bar->setValue(value);
            }
        }
    }

private:
    QWidget& view;
    QSize before;
    QList<std::pair<QPointer<QScrollBar>, int>> positions;
};

bool isControl(const QWidget& widget) {
    return widget.property("screenOnly").toBool() || widget.inherits("QPushButton") ||
           widget.inherits("QToolButton") || widget.inherits("QAbstractSlider");
}

/// The widgets of a view from back to front, and the area that they fill.
class Sketch {
public:
    explicit Sketch(QWidget& drawn) : view(drawn), whole(drawn) {
        add(view);
        area = area.isEmpty() || view.isWindow()
                   ? view.rect()
                   : (view.rect() & QRect(0, area.top(), view.width(), area.height())) +
                         QMargins(0, 4, 0, 4);
    }

    [[nodiscard]] QSize size() const { return area.size(); }
    [[nodiscard]] int dotsPerInch() const { return view.logicalDpiX(); }

    void paint(QPaintDevice& device, bool asVectors) const {
        QCPPainter painter(&device);
        painter.setMode(QCPPainter::pmVectorized, asVectors);
        painter.fillRect(QRect({}, size()), theme::paper);
        for (QWidget* widget : widgets) {
            const QPoint corner = widget->mapTo(&view, QPoint()) - area.topLeft();
            painter.save();
            if (auto* plot = qobject_cast<QCustomPlot*>(widget)) {
                painter.translate(corner);
                plot->toPainter(&painter);
            } else {
                // What a scroll area still hides stays hidden.
                QRect shown = widget->rect();
                for (const QWidget* around = widget; around != &view;) {
                    around = around->parentWidget();
                    shown &= around->rect().translated(widget->mapFrom(around, QPoint()));
                }
                if (!shown.isEmpty()) {
                    widget->render(&painter, corner + shown.topLeft(), shown, {});
                }
            }
            painter.restore();
        }
    }

private:
    void add(QWidget& widget) {
        widgets.push_back(&widget);
        if (widget.layout() == nullptr) {
            area |= QRect(widget.mapTo(&view, QPoint()), widget.size());
        }
        for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            if (child->isVisible() && !child->isWindow() &&
                (view.isWindow() || !isControl(*child))) {
                add(*child);
            }
        }
    }

    QWidget& view;
    Unscrolled whole;
    std::vector<QWidget*> widgets;
    QRect area;
};

QImage imageOf(const Sketch& sketch) {
    QImage image(sketch.size() * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    sketch.paint(image, false);
    return image;
}

QByteArray svgOf(const Sketch& sketch) {
    QBuffer out;
    QSvgGenerator svg;
    svg.setOutputDevice(&out);
    svg.setResolution(sketch.dotsPerInch());
    svg.setSize(sketch.size());
    svg.setViewBox(QRect({}, sketch.size()));
    svg.setTitle("warplens");
    sketch.paint(svg, true);
    // A program can print characters that XML has no way to hold.
    static const QRegularExpression unfit(R"([\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}])");
    return QString::fromUtf8(out.data()).replace(unfit, " ").toUtf8();
}

void writePdf(const Sketch& sketch, QIODevice& out) {
    QPdfWriter pdf(&out);
    pdf.setCreator("warplens");
    pdf.setResolution(sketch.dotsPerInch());
    pdf.setPageSize(QPageSize(QSizeF(sketch.size()) / sketch.dotsPerInch(), QPageSize::Inch, {},
                              QPageSize::ExactMatch));
    pdf.setPageMargins({});
    sketch.paint(pdf, true);
}

}  // namespace

std::optional<QString> ViewPicture::save(QWidget& view, const QString& path) {
    const QString format = QFileInfo(path).suffix().toLower();
    if (!formats().contains(format)) {
        return tr("The name %1 has to end in .png, .svg or .pdf.").arg(path);
    }
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    if (const Sketch sketch(view); format == "png") {
        imageOf(sketch).save(&bytes, "png");
    } else if (format == "svg") {
        bytes.write(svgOf(sketch));
    } else {
        writePdf(sketch, bytes);
    }
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data()) < 0 || !file.commit()) {
        return tr("%1 cannot be written: %2").arg(path, file.errorString());
    }
    return std::nullopt;
}

void ViewPicture::copy(QWidget& view) {
    const Sketch sketch(view);
    auto* data = new QMimeData;
    data->setImageData(imageOf(sketch));
    data->setData("image/svg+xml", svgOf(sketch));
    QGuiApplication::clipboard()->setMimeData(data);
}

}  // namespace warplens
