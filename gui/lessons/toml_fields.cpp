#include "gui/lessons/toml_fields.h"

#include <QLocale>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <limits>

namespace warplens {
namespace {

QString asText(std::string_view bytes) {
    return QString::fromUtf8(bytes.data(), static_cast<qsizetype>(bytes.size()));
}

QString listed(std::span<const std::string_view> words) {
    QStringList all;
    for (const std::string_view word : words) {
        all << asText(word);
    }
    return all.join(", ");
}

/// A list's members, or else the value alone.
std::vector<const toml::node*> members(const toml::node* node) {
    std::vector<const toml::node*> all;
    if (node != nullptr && node->is_array()) {
        for (const toml::node& member : *node->as_array()) {
            all.push_back(&member);
        }
    } else if (node != nullptr) {
        all.push_back(node);
    }
    return all;
}

}  // namespace

void TomlFields::allowOnly(std::initializer_list<std::string_view> allowed) const {
    for (const std::string& key : keys()) {
        if (std::ranges::find(allowed, key) == allowed.end()) {
            fail(key,
                 tr("“%1” is no key here. The keys are %2.").arg(asText(key), listed(allowed)));
        }
    }
}

std::vector<std::string> TomlFields::keys() const {
    std::vector<std::string> all;
    for (const auto& [key, value] : *table) {
        all.emplace_back(key.str());
    }
    return all;
}

void TomlFields::require(std::string_view key) const {
    if (!has(key)) {
        fail(key, tr("“%1” is missing.").arg(asText(key)));
    }
}

void TomlFields::fail(std::string_view key, const QString& problem) const {
    const toml::node* place = has(key) ? table->get(key) : table;
    throw LessonError(tr("Line %1: %2").arg(place->source().begin.line).arg(problem));
}

void TomlFields::mustBeOneOf(std::string_view key, std::span<const std::string_view> words) const {
    mustBe(key, tr("one of %1").arg(listed(words)));
}

std::optional<std::string> TomlFields::text(std::string_view key) const {
    if (has(key) && !holdsText(key)) {
        mustBe(key, tr("text in quotes"));
    }
    return (*table)[key].value_exact<std::string>();
}

std::optional<std::string> TomlFields::spelling(std::string_view key) const {
    if (const auto whole = (*table)[key].value_exact<int64_t>()) {
        return std::to_string(*whole);
    }
    if (const auto real = (*table)[key].value_exact<double>()) {
        return QString::number(*real, 'g', QLocale::FloatingPointShortest).toStdString();
    }
    return text(key);
}

QString TomlFields::prose(std::string_view key) const {
    static const QRegularExpression singleBreak(R"((?<!\n)\n(?!\n))");
    return asText(text(key).value_or("")).trimmed().replace(singleBreak, " ");
}

QStringList TomlFields::texts(std::string_view key) const {
    QStringList all;
    for (const toml::node* member : members(table->get(key))) {
        if (!member->is_string()) {
            mustBe(key, tr("text in quotes, or a list of such texts"));
        }
        all << asText(member->as_string()->get());
    }
    return all;
}

std::optional<int64_t> TomlFields::integer(std::string_view key, int64_t least,
                                           int64_t most) const {
    const auto value = (*table)[key].value_exact<int64_t>();
    if (has(key) && (!value || *value < least || *value > most)) {
        mustBe(key, tr("a whole number from %1 to %2").arg(least).arg(most));
    }
    return value;
}

std::optional<double> TomlFields::number(std::string_view key) const {
    const auto value = (*table)[key].value<double>();
    if (has(key) && (!value || !std::isfinite(*value) || *value < 0)) {
        mustBe(key, tr("a number that is not negative"));
    }
    return value;
}

std::optional<bool> TomlFields::flag(std::string_view key) const {
    const auto value = (*table)[key].value_exact<bool>();
    if (has(key) && !value) {
        mustBe(key, tr("true or false"));
    }
    return value;
}

std::optional<Dim3> TomlFields::coordinates(std::string_view key, uint32_t least) const {
    if (!has(key)) {
        return std::nullopt;
    }
    const std::vector<const toml::node*> given = members(table->get(key));
    const auto fits = [least](const toml::node* node) {
        const auto value = node->value_exact<int64_t>();
        return value && std::cmp_greater_equal(*value, least) &&
               *value <= std::numeric_limits<int32_t>::max();
    };
    if (given.empty() || given.size() > 3 || !std::ranges::all_of(given, fits)) {
        mustBe(key, tr("a whole number from %1 on, or a list of up to three").arg(least));
    }
    const auto axis = [&](size_t at) {
        return at < given.size() ? given[at]->value_or(least) : least;
    };
    return Dim3{axis(0), axis(1), axis(2)};
}

std::optional<size_t> TomlFields::choice(std::string_view key,
                                         std::span<const std::string_view> words) const {
    const std::optional<std::string> word = text(key);
    if (!word) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(words, *word);
    if (found == words.end()) {
        mustBeOneOf(key, words);
    }
    return found - words.begin();
}

std::optional<TomlFields> TomlFields::inner(std::string_view key) const {
    if (!has(key)) {
        return std::nullopt;
    }
    if (!table->get(key)->is_table()) {
        mustBe(key, tr("a table, as in { name = value }"));
    }
    return TomlFields(*table->get(key)->as_table());
}

std::vector<TomlFields> TomlFields::list(std::string_view key) const {
    std::vector<TomlFields> all;
    for (const toml::node* member : members(table->get(key))) {
        if (!member->is_table()) {
            mustBe(key, tr("a list of tables"));
        }
        all.emplace_back(*member->as_table());
    }
    return all;
}

void TomlFields::mustBe(std::string_view key, const QString& what) const {
    fail(key, tr("“%1” must be %2.").arg(asText(key), what));
}

}  // namespace warplens
