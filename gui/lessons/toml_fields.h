// Reads one TOML table by type. Every failure throws a LessonError that names its line.
#pragma once

#include "gui/lessons/lesson_format.h"

#include <array>
#include <span>
#include <toml++/toml.h>

namespace warplens {

/// The words of the file, in the order of their enums.
inline constexpr std::array<std::string_view, 3> hiddenWords{"nothing", "findings", "results"};
inline constexpr std::array<std::string_view, 11> askWords{
    "nothing", "reads", "writes", "unwritten", "races", "readers",
    "writers", "idle",  "strays", "value",     "repair"};

class TomlFields {
    Q_DECLARE_TR_FUNCTIONS(TomlFields)
public:
    /// Any key will do.
    explicit TomlFields(const toml::table& read) : table(&read) {}

    /// Refuses all other keys, so that a misspelt one is not silently ignored.
    void allowOnly(std::initializer_list<std::string_view> allowed) const;
    [[nodiscard]] bool has(std::string_view key) const { return table->contains(key); }
    [[nodiscard]] bool holdsText(std::string_view key) const { return (*table)[key].is_string(); }
    [[nodiscard]] std::vector<std::string> keys() const;
    void require(std::string_view key) const;
    /// At the key's line, or else the table's.
    [[noreturn]] void fail(std::string_view key, const QString& problem) const;

    [[noreturn]] void mustBeOneOf(std::string_view key,
                                  std::span<const std::string_view> words) const;

    // These are empty where the key is missing.
    [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
    /// A string or a number, as text.
    [[nodiscard]] std::optional<std::string> spelling(std::string_view key) const;
    /// Running text, in which single line breaks are spaces.
    [[nodiscard]] QString prose(std::string_view key) const;
    /// One string, or a list of them.
    [[nodiscard]] QStringList texts(std::string_view key) const;
    [[nodiscard]] std::optional<int64_t> integer(std::string_view key, int64_t least,
                                                 int64_t most) const;
    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    [[nodiscard]] std::optional<bool> flag(std::string_view key) const;
    /// One number, or a list of up to three. Those left out are `least`.
    [[nodiscard]] std::optional<Dim3> coordinates(std::string_view key, uint32_t least) const;
    [[nodiscard]] std::optional<size_t> choice(std::string_view key,
                                               std::span<const std::string_view> words) const;
    [[nodiscard]] std::optional<TomlFields> inner(std::string_view key) const;
    [[nodiscard]] std::vector<TomlFields> list(std::string_view key) const;

private:
    [[noreturn]] void mustBe(std::string_view key, const QString& what) const;

    const toml::table* table;
};

}  // namespace warplens
