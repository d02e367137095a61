#include "engine/cli/text_report.h"

#include "engine/checks/findings.h"
#include "engine/checks/naming.h"
#include "engine/cli/setup_report.h"
#include "engine/cli/source_reader.h"
#include "engine/cli/terminal_text.h"
#include "engine/cli/trial_report.h"
#include "engine/cli/written_files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Locale.h>

#include <fmt/color.h>
#include <fmt/ranges.h>

#include <filesystem>

namespace warplens {
namespace {

using llvm::StringRef;

constexpr size_t textWidth = 96;
/// Of a source line, on either side of the caret.
constexpr size_t mostContext = 160;

std::string wrapped(StringRef text) {
    std::string lines;
    for (const StringRef paragraph : llvm::split(text.rtrim(), '\n')) {
        std::string line;
        for (const StringRef word : llvm::split(paragraph, ' ')) {
            if (!line.empty() && line.size() + word.size() >= textWidth) {
                lines += std::exchange(line, {}) + '\n';
            }
            line += (line.empty() ? "  " : " ") + printable(word);
        }
        lines += StringRef(line).rtrim().str() + '\n';
    }
    return text.empty() ? std::string() : lines;
}

class Writer {
public:
    Writer(std::span<const SourceFile> files, bool colours) : sources(files), coloured(colours) {}

    void finding(const Finding& finding) {
        static constexpr std::array colours{fmt::terminal_color::cyan, fmt::terminal_color::magenta,
                                            fmt::terminal_color::red};
        const std::string place =
            finding.line == 0
                ? "warplens-check"
                : fmt::format("{}:{}:{}", finding.file, finding.line, std::max(finding.column, 1U));
        put(fmt::emphasis::bold, printable(place) + ": ");
        put(fmt::emphasis::bold | fmt::fg(colours.at(static_cast<size_t>(finding.severity))),
            fmt::format("{}: ", severityName(finding.severity)));
        put(fmt::emphasis::bold, printable(finding.message));
        text += finding.count > 1 ? fmt::format(" ({} times)", finding.count) : "";
        text += fmt::format(" [{}]\n", printable(finding.kind));
        quote(finding);
        text += wrapped(finding.explanation);
        text += wrapped(finding.guess);
        if (!finding.deniedPath.empty()) {
            text += "  To allow it, add: --allow-read " + printable(finding.deniedPath) + '\n';
        }
        text += finding.line == 0 && finding.explanation.empty() ? "" : "\n";
    }

    void setup(const LoneSetup& setup, const Report& report) {
        for (const std::string& line : setupLines(setup, report)) {
            text += "warplens: " + printable(line) + '\n';
        }
    }

    void verdict(const Report& report) {
        if (report.status == Status::BadUsage) {
            return;
        }
        std::vector<std::string> counts;
        for (const Severity severity : {Severity::Error, Severity::Warning}) {
            if (const auto count =
                    std::ranges::count(report.findings, severity, &Finding::severity)) {
                counts.push_back(counted(count, severityName(severity)));
            }
        }
        const std::string found = fmt::format("{}", fmt::join(counts, " and "));
        text += report.card.empty() ? "warplens: "
                                    : fmt::format("warplens, on the {}: ", printable(report.card));
        if (report.status == Status::CompileError) {
            text += "the source does not compile";
        } else if (report.status != Status::Finished) {
            text += fmt::format("{}the run is incomplete. {}", found.empty() ? "" : found + "; ",
                                printable(report.reason));
            if (report.lack == wire::Lack::Sandbox) {
                text += " If you trust the program with all your rights, add --no-sandbox.";
            }
        } else {
            text += found.empty() ? "no mistakes in this run" : found;
            if (found.empty() && std::ranges::count(report.findings, kinds::untouchedElements,
                                                    &Finding::kind) != 0) {
                text += ", but some elements got no result";
            }
            text += report.exitCode == 0
                        ? ""
                        : fmt::format("; the program's exit code was {}", report.exitCode);
        }
        text += '\n';
    }

    std::string text;

private:
    void put(fmt::text_style style, std::string_view part) {
        text += fmt::format(coloured ? style : fmt::text_style(), "{}", part);
    }

    [[nodiscard]] std::string contentsOf(const std::string& file) const {
        if (const auto source = std::ranges::find(sources, file, &SourceFile::path);
            source != sources.end()) {
            return source->text;
        }
        std::error_code ignored;
        return std::filesystem::is_regular_file(file, ignored) ? readSource(file).text : "";
    }

    void quote(const Finding& finding) {
        const std::string contents = finding.line == 0 ? "" : contentsOf(finding.file);
        StringRef line = contents;
        for (uint32_t number = 1; number < finding.line && !line.empty(); ++number) {
            line = line.substr(line.find_first_of("\r\n"));
            line = line.substr(line.starts_with("\r\n") ? 2 : 1);
        }
        line = line.take_front(line.find_first_of("\r\n"));
        if (line.empty()) {
            return;
        }
        const size_t column = std::max(finding.column, 1U) - 1;
        const std::string before = printable(line.take_front(column).take_back(mostContext));
        const int width = llvm::sys::locale::columnWidth(before);
        text += fmt::format("{:5} | {}{}\n      | {:{}}", finding.line, before,
                            printable(line.substr(column, mostContext)), "",
                            width < 0 ? before.size() : width);
        put(fmt::emphasis::bold | fmt::fg(fmt::terminal_color::green), "^");
        text += '\n';
    }

    std::span<const SourceFile> sources;
    bool coloured;
};

}  // namespace

std::string textReport(const Outcome& outcome, std::span<const SourceFile> sources, bool coloured) {
    Writer writer(sources, coloured);
    for (const Finding& finding : outcome.report.findings) {
        writer.finding(finding);
    }
    if (outcome.setup && !outcome.report.launches.empty()) {
        writer.setup(*outcome.setup, outcome.report);
    }
    if (outcome.trial) {
        for (const std::string text = trialText(*outcome.trial);
             const StringRef line : llvm::split(StringRef(text).rtrim(), '\n')) {
            writer.text += printable(line) + '\n';
        }
    }
    if (const Report& report = outcome.report; !report.writtenFiles.empty()) {
        writer.text +=
            printable(fmt::format("warplens: the program wrote {}, now in {}",
                                  listOfFiles(report.writtenFiles), report.scratchFolder)) +
            '\n';
    }
    writer.verdict(outcome.report);
    return std::move(writer.text);
}

}  // namespace warplens
