#include "gui/editor/code_view.h"

#include "gui/editor/indentation.h"
#include "gui/theme/theme.h"
#include "gui/theme/widgets.h"

#include <QDragEnterEvent>
#include <QMimeData>
#include <QPainter>
#include <Qsci/qscicommandset.h>
#include <Qsci/qscilexercpp.h>
#include <Qsci/qscistyle.h>

namespace warplens {
namespace {

enum Margin : uint8_t { BadgeMargin, LineMargin, SpareMargin };
/// The first three follow Severity, so that the gravest badge of a line is drawn on top.
enum Marker : uint8_t {
    NoteMarker,
    WarningMarker,
    ErrorMarker,
    ArrowMarker,
    RelatedMarker,
    LitMarker,
    StepMarker
};
constexpr int faultIndicator = 8;
constexpr int messageStyle = 200;

class CudaLexer : public QsciLexerCPP {
public:
    using QsciLexerCPP::QsciLexerCPP;

    [[nodiscard]] const char* keywords(int set) const override {
        static const QByteArray language =
            QByteArray(QsciLexerCPP::keywords(1)) +
            " constexpr nullptr size_t dim3 __global__ __device__ __host__ __shared__ __constant__"
            " __managed__ __restrict__ __forceinline__ __launch_bounds__";
        if (set == 1) {
            return language.constData();
        }
        return set == 2
                   ? "threadIdx blockIdx blockDim gridDim warpSize __syncthreads __syncwarp "
                     "__threadfence atomicAdd atomicSub atomicMin atomicMax atomicExch atomicCAS"
                   : nullptr;
    }
};

}  // namespace

CodeView::CodeView() {
    setUtf8(true);
    setFrameShape(QFrame::NoFrame);
    setAutoIndent(true);
    setIndentationsUseTabs(false);
    setTabWidth(4);
    setBackspaceUnindents(true);
    setScrollWidth(1);
    setScrollWidthTracking(true);
    setExtraAscent(1);
    setExtraDescent(1);
    // These keys are the window's.
    for (const auto key : {Qt::Key_Plus, Qt::Key_Minus, Qt::Key_L, Qt::Key_T}) {
        if (QsciCommand* command = standardCommands()->boundTo((Qt::CTRL | key).toCombined())) {
            command->setKey(0);
        }
    }
    setLexer(new CudaLexer(this));
    lexer()->setAutoIndentStyle(AiMaintain);
    connect(this, &QsciScintillaBase::SCN_CHARADDED, this,
            [this](int typed) { indentByBraces(*this, typed); });
    theme::follow(this, [this] {
        styleText();
        styleMargins();
        setScrollWidth(1);
    });
    connect(this, &QsciScintilla::linesChanged, this, &CodeView::fitLineNumbers);
}

std::string CodeView::bytes() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<size_t>(length())};
}

void CodeView::load(const std::string& source) {
    clearFindings();
    setEolMode(source.find("\r\n") != std::string::npos ? EolWindows : EolUnix);
    SendScintilla(SCI_CLEARALL);
    SendScintilla(SCI_APPENDTEXT, source.size(), source.data());
    SendScintilla(SCI_EMPTYUNDOBUFFER);
    setScrollWidth(1);
}

void CodeView::rewrite(const std::string& source) {
    const std::string old = bytes();
    const auto [oldFrom, from] = std::ranges::mismatch(old, source);
    const auto [oldTo, to] = std::mismatch(old.rbegin(), std::make_reverse_iterator(oldFrom),
                                           source.rbegin(), std::make_reverse_iterator(from));
    const std::string middle(from, to.base());
    beginUndoAction();
    SendScintilla(SCI_SETTARGETRANGE, oldFrom - old.begin(), oldTo.base() - old.begin());
    SendScintilla(SCI_REPLACETARGET, middle.size(), middle.data());
    endUndoAction();
}

void CodeView::clearFindings() {
    for (const Marker marker : {NoteMarker, WarningMarker, ErrorMarker}) {
        markerDeleteAll(marker);
    }
    clearAnnotations();
    SendScintilla(SCI_SETINDICATORCURRENT, faultIndicator);
    SendScintilla(SCI_INDICATORCLEARRANGE, 0, length());
}

void CodeView::markFinding(const Finding& finding, bool spelledOut) {
    const int line = static_cast<int>(finding.line) - 1;
    markerAdd(line, static_cast<int>(finding.severity));
    if (!spelledOut || line >= lines() || !annotation(line).isEmpty()) {
        return;
    }
    annotate(line, QString::fromStdString(finding.message),
             messageStyle - SendScintilla(SCI_ANNOTATIONGETSTYLEOFFSET));
    const long lineStart = SendScintilla(SCI_POSITIONFROMLINE, line);
    const long lineEnd = SendScintilla(SCI_GETLINEENDPOSITION, line);
    // A missing semicolon is reported just past the line's end, where nothing can be underlined.
    const long from = std::max(lineStart, std::min(lineStart + finding.column - 1, lineEnd - 1));
    const long to = std::max(from + 1, SendScintilla(SCI_WORDENDPOSITION, from, 1L));
    SendScintilla(SCI_SETINDICATORCURRENT, faultIndicator);
    SendScintilla(SCI_INDICATORFILLRANGE, from, to - from);
}

void CodeView::lightLine(uint32_t line, const QColor& colour,
                         const std::vector<uint32_t>& related) {
    markerDeleteAll(LitMarker);
    markerDeleteAll(RelatedMarker);
    setMarkerBackgroundColor(theme::tint(colour, 0.12F), LitMarker);
    setMarkerBackgroundColor(theme::tint(colour, 0.05F), RelatedMarker);
    for (const uint32_t other : related) {
        markerAdd(static_cast<int>(other) - 1, RelatedMarker);
    }
    if (line != 0) {
        markerAdd(static_cast<int>(line) - 1, LitMarker);
    }
}

uint32_t CodeView::litLine() const {
    return markerFindNext(0, 1U << LitMarker) + 1;
}

void CodeView::markStep(uint32_t line) {
    for (const Marker marker : {ArrowMarker, StepMarker}) {
        markerDeleteAll(marker);
        if (line != 0) {
            markerAdd(static_cast<int>(line) - 1, marker);
        }
    }
}

uint32_t CodeView::stepLine() const {
    return markerFindNext(0, 1U << StepMarker) + 1;
}

void CodeView::revealLine(uint32_t line) {
    const QRect rect = lineRect(line);
    if (rect.top() < 0 || rect.bottom() > viewport()->height()) {
        const auto shown = displayRow(line);
        setFirstVisibleLine(std::max(0, shown - viewport()->height() / rect.height() / 2));
    }
}

void CodeView::setLineNotes(std::map<uint32_t, QString> byLine) {
    if (byLine != notes) {
        notes = std::move(byLine);
        viewport()->update();
    }
}

QRect CodeView::lineRect(uint32_t line) const {
    const int height = textHeight(0);
    const auto shown = displayRow(line);
    const int left = spareMargin().right() + 1;
    return {left, (shown - firstVisibleLine()) * height, viewport()->width() - left, height};
}

QRect CodeView::spareMargin() const {
    return {marginWidth(BadgeMargin) + marginWidth(LineMargin), 0, marginWidth(SpareMargin),
            viewport()->height()};
}

QSize CodeView::sizeHint() const {
    constexpr int scrollBars = 14;
    return {spareMargin().right() +
                QFontMetrics(theme::editorFont(*this)).horizontalAdvance(QString(71, '0')) +
                scrollBars,
            25 * textHeight(0) + scrollBars};
}

void CodeView::paintEvent(QPaintEvent* event) {
    QsciScintilla::paintEvent(event);
    QPainter painter(viewport());
    painter.setFont(theme::codeFont(11, QFont::DemiBold));
    painter.setPen(theme::accent);
    for (const auto& [line, note] : notes) {
        const long end = SendScintilla(SCI_GETLINEENDPOSITION, static_cast<int>(line) - 1);
        QRect room = lineRect(line).adjusted(0, 0, -8, 0);
        room.setLeft(static_cast<int>(SendScintilla(SCI_POINTXFROMPOSITION, 0, end)) + 12);
        if (painter.fontMetrics().horizontalAdvance(note) <= room.width()) {
            painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, note);
        }
    }
}

void CodeView::dragEnterEvent(QDragEnterEvent* event) {
    // A dropped file is for the window to open, and its address is no text to insert.
    if (event->mimeData()->hasUrls()) {
        event->ignore();
    } else {
        QsciScintilla::dragEnterEvent(event);
    }
}

int CodeView::displayRow(uint32_t line) const {
    return static_cast<int>(SendScintilla(SCI_VISIBLEFROMDOCLINE, static_cast<int>(line) - 1));
}

void CodeView::styleText() {
    QsciLexer* cuda = lexer();
    cuda->setDefaultPaper(theme::paper);
    cuda->setDefaultFont(theme::editorFont(*this));
    cuda->setFont(theme::editorFont(*this));
    cuda->setPaper(theme::paper);
    cuda->setColor(theme::ink);
    const auto colour = [cuda](const QColor& ink, std::initializer_list<int> styles) {
        for (const int style : styles) {
            cuda->setColor(ink, style);
        }
    };
    colour(theme::codeKeyword, {CudaLexer::Keyword, CudaLexer::PreProcessor});
    colour(theme::codeBuiltIn, {CudaLexer::KeywordSet2});
    colour(theme::codeLiteral, {CudaLexer::Number, CudaLexer::DoubleQuotedString,
                                CudaLexer::SingleQuotedString, CudaLexer::RawString});
    colour(theme::codeComment, {CudaLexer::Comment, CudaLexer::CommentLine, CudaLexer::CommentDoc,
                                CudaLexer::CommentLineDoc, CudaLexer::PreProcessorComment});
    setLexer(cuda);

    setSelectionBackgroundColor(theme::tint(theme::accent, 0.22F));
    resetSelectionForegroundColor();
    setCaretForegroundColor(theme::ink);
    indicatorDefine(SquiggleIndicator, faultIndicator);
    setIndicatorForegroundColor(theme::error, faultIndicator);
    setAnnotationDisplay(AnnotationIndented);
    QsciStyle(messageStyle, {}, theme::error, theme::tint(theme::error, 0.08F),
              theme::editorFont(*this, 11))
        .apply(this);
}

void CodeView::styleMargins() {
    setMargins(3);
    setMarginsBackgroundColor(theme::paper);
    setMarginsForegroundColor(theme::faint);
    setMarginsFont(theme::editorFont(*this, 11));
    setMarginType(BadgeMargin, SymbolMargin);
    setMarginWidth(BadgeMargin, theme::px(20));
    setMarginMarkerMask(BadgeMargin, (1U << RelatedMarker) - 1);
    setMarginSensitivity(BadgeMargin, true);
    setMarginType(LineMargin, NumberMargin);
    setMarginMarkerMask(LineMargin, 0);
    setMarginType(SpareMargin, SymbolMargin);
    setMarginWidth(SpareMargin, 15);
    setMarginMarkerMask(SpareMargin, 0);
    fitLineNumbers();

    for (const Severity severity : wire::EnumValuesSeverity()) {
        markerDefine(severityBadge(severity, theme::px(14), devicePixelRatio()),
                     static_cast<int>(severity));
    }
    markerDefine(Background, RelatedMarker);
    markerDefine(Background, LitMarker);
    markerDefine(Background, StepMarker);
    setMarkerBackgroundColor(theme::tint(theme::accent, 0.2F), StepMarker);
    markerDefine(RightTriangle, ArrowMarker);
    setMarkerBackgroundColor(theme::accent, ArrowMarker);
    setMarkerForegroundColor(theme::paper, ArrowMarker);
}

void CodeView::fitLineNumbers() {
    setMarginWidth(LineMargin, QString::number(std::max(lines(), 10)) + '0');
}

}  // namespace warplens
