#include "gui/lessons/lesson_format.h"
#include "gui/lessons/settings_format.h"

#include <algorithm>
#include <sstream>

namespace warplens {
namespace {

std::string oneLine(const toml::node& value) {
    std::ostringstream text;
    text << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
    return text.str();
}

std::string entry(std::string_view key, const toml::node& value) {
    toml::table table;
    table.insert(key, value);
    if (toml::table* inner = table.get(key)->as_table()) {
        inner->is_inline(true);
    }
    return oneLine(table) + '\n';
}

/// Nothing where the text is empty.
std::string entry(std::string_view key, const QString& text) {
    return text.isEmpty() ? "" : entry(key, toml::value(text.toStdString()));
}

/// As it stands in the editor, where TOML's literal strings can hold that.
std::string sourceEntry(const std::string& source) {
    const bool literal = source.find("'''") == std::string::npos && !source.ends_with('\'') &&
                         std::ranges::none_of(source, [](unsigned char byte) {
                             return (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7f;
                         });
    return literal ? "source = '''\n" + source + "'''\n" : entry("source", toml::value(source));
}

std::string settingsText(const std::string& owner, const RunSettings& settings,
                         const RunSettings& base) {
    toml::table table = writeSettings(settings, base);
    if (table.empty()) {
        return {};
    }
    std::string arrays;
    if (const toml::table* each = table["arrays"].as_table()) {
        for (const auto& [name, array] : *each) {
            arrays += "arrays." + entry(name, array);
        }
        table.erase("arrays");
    }
    std::string text = '[' + owner + ".settings]\n";
    for (const auto& [key, value] : table) {
        text += entry(key, value);
    }
    return text + arrays;
}

toml::table subjectTable(const Subject& subject) {
    toml::table table;
    if (subject.thread) {
        writeCoordinates(table, "thread", *subject.thread, 0);
    }
    if (subject.thread || subject.block != Subject{}.block) {
        writeCoordinates(table, "block", subject.block, 0);
    }
    if (!subject.array.empty()) {
        table.insert("array", subject.array);
    }
    if (subject.index) {
        table.insert("index", *subject.index);
    }
    if (!subject.finding.empty()) {
        table.insert("finding", subject.finding);
    }
    if (subject.line != 0) {
        table.insert("line", subject.line);
    }
    return table;
}

}  // namespace

std::string headText(const Lesson& lesson) {
    return entry("format", toml::value(int64_t{lessonFormat})) + entry("title", lesson.title) +
           entry("topic", lesson.topic) + entry("summary", lesson.summary);
}

std::string versionText(const LessonVersion& version, const RunSettings& base) {
    const std::string text = "\n[[version]]\n" + entry("name", version.name) +
                             entry("finding", QString::fromStdString(version.finding));
    if (!version.recordingFile.isEmpty()) {
        return text + entry("recording", version.recordingFile);
    }
    return text + sourceEntry(version.source) + settingsText("version", version.settings, base);
}

std::string stepText(const LessonStep& step, const Lesson& lesson) {
    const LessonVersion& shown = lesson.versions.at(step.version);
    std::string text = "\n[[step]]\n" + entry("say", step.text) + entry("version", shown.name);
    toml::array views;
    for (const QString& view : step.views) {
        views.push_back(view.toStdString());
    }
    if (!views.empty()) {
        text += entry("view", views);
    }
    if (step.launch != 0) {
        text += entry("launch", toml::value(int64_t{step.launch}));
    }
    if (step.moment) {
        text += entry("moment", toml::value(static_cast<int64_t>(*step.moment)));
    }
    if (const toml::table subject = subjectTable(step.subject); !subject.empty()) {
        text += entry("select", subject);
    }
    if (step.hidden != Hidden::Nothing) {
        text += entry("hide",
                      toml::value(std::string(hiddenWords.at(static_cast<size_t>(step.hidden)))));
    }
    if (step.ask != Ask::Nothing) {
        text += entry("ask", toml::value(std::string(askWords.at(static_cast<size_t>(step.ask)))));
    }
    if (step.ask == Ask::Repair) {
        text += entry("solution", lesson.versions.at(step.solution).name);
    }
    return shown.recordingFile.isEmpty()
               ? text + settingsText("step", step.settings, shown.settings)
               : text;
}

}  // namespace warplens
