#include "gui/lessons/settings_format.h"

#include <algorithm>
#include <limits>

namespace warplens {
namespace {

constexpr int64_t largestLong = std::numeric_limits<int64_t>::max();
constexpr int64_t largestSize = std::numeric_limits<int32_t>::max();
constexpr std::array<std::string_view, 4> orderWords{"lockstep", "reverse", "threads", "random"};
constexpr std::array<std::string_view, 9> fillWords{
    "automatic", "iota", "zeros", "ones", "random", "unset", "formula", "values", "image"};
static_assert(orderWords.size() == static_cast<size_t>(Order::MAX) + 1);
static_assert(fillWords.size() == static_cast<size_t>(Fill::MAX) + 1);

template <typename Value>
void take(std::optional<Value>& field, const std::optional<Value>& value) {
    if (value) {
        field = value;
    }
}

template <typename Field, typename Value>
void take(Field& field, const std::optional<Value>& value) {
    if (value) {
        field = static_cast<Field>(*value);
    }
}

void readArray(const TomlFields& fields, ArrayChoice& array) {
    fields.allowOnly({"length", "fill", "contents", "expected", "expected_values",
                      "expected_inputs", "pixels", "image_width"});
    if (fields.holdsText("length")) {
        take(array.length, fields.text("length"));
        array.count.reset();
    } else if (const auto count = fields.integer("length", 0, largestLong)) {
        array.count = *count;
        array.length.clear();
    }
    take(array.fill, fields.choice("fill", fillWords));
    take(array.contents, fields.spelling("contents"));
    take(array.expected, fields.spelling("expected"));
    take(array.expectedValues, fields.spelling("expected_values"));
    take(array.expectedInputs, fields.integer("expected_inputs", -largestLong - 1, largestLong));
    take(array.imageWidth, fields.integer("image_width", 1, largestSize));
    if (const auto encoded = fields.text("pixels")) {
        const auto pixels = QByteArray::fromBase64Encoding(QByteArray::fromStdString(*encoded),
                                                           QByteArray::AbortOnBase64DecodingErrors);
        if (!pixels || array.imageWidth == 0 ||
            pixels.decoded.size() % (int64_t{4} * array.imageWidth) != 0) {
            fields.fail(
                "pixels",
                TomlFields::tr(
                    "“pixels” must be whole rows of “image_width” RGBA pixels, in Base64."));
        }
        array.pixels.assign(pixels.decoded.begin(), pixels.decoded.end());
    }
}

void readValues(const std::optional<TomlFields>& fields,
                std::map<std::string, std::string>& values) {
    if (fields) {
        for (const std::string& name : fields->keys()) {
            take(values[name], fields->spelling(name));
        }
    }
}

template <typename Value>
void put(toml::table& table, std::string_view key, const Value& value, const Value& usual = {}) {
    if (value != usual) {
        table.insert(key, value);
    }
}

toml::table arrayTable(const ArrayChoice& array) {
    toml::table table;
    put(table, "length", array.length);
    if (array.count) {
        table.insert("length", static_cast<int64_t>(*array.count));
    }
    put(table, "fill", fillWords.at(static_cast<size_t>(array.fill)), fillWords.front());
    put(table, "contents", array.contents);
    put(table, "expected", array.expected);
    put(table, "expected_values", array.expectedValues);
    put(table, "expected_inputs", static_cast<int64_t>(array.expectedInputs));
    put(table, "image_width", int64_t{array.imageWidth});
    put(table, "pixels", QByteArrayView(array.pixels).toByteArray().toBase64().toStdString());
    return table;
}

toml::table valueTable(const std::map<std::string, std::string>& values) {
    toml::table table;
    for (const auto& [name, value] : values) {
        const int64_t number = QByteArrayView(value).toLongLong();
        if (std::to_string(number) == value) {
            table.insert(name, number);
        } else {
            table.insert(name, value);
        }
    }
    return table;
}

toml::table wholeTable(const RunSettings& settings) {
    const RunSettings usual;
    toml::table table;
    put(table, "kernel", settings.kernel);
    for (const auto& [key, size] : {std::pair("grid", settings.grid), {"block", settings.block}}) {
        if (size) {
            writeCoordinates(table, key, *size, 1);
        }
    }
    if (settings.sharedBytes) {
        table.insert("shared", static_cast<int64_t>(*settings.sharedBytes));
    }
    put<int64_t>(table, "launch", int64_t{settings.overriddenLaunch} + 1, 1);
    put(table, "scalars", valueTable(settings.scalars));
    put(table, "constants", valueTable(settings.constants));
    toml::table arrays;
    for (const auto& [name, array] : settings.arrays) {
        put(arrays, name, arrayTable(array));
    }
    put(table, "arrays", arrays);
    put(table, "order", orderWords.at(static_cast<size_t>(settings.order)), orderWords.front());
    put(table, "seed", static_cast<int64_t>(settings.seed), static_cast<int64_t>(usual.seed));
    put<int64_t>(table, "gpus", settings.gpus, usual.gpus);
    put(table, "reference", settings.referenceKernel);
    if (settings.tolerance) {
        table.insert("tolerance", *settings.tolerance);
    }
    put(table, "small", settings.wantsSmall);
    toml::array arguments;
    arguments.insert(arguments.cend(), settings.program.arguments.begin(),
                     settings.program.arguments.end());
    put(table, "arguments", arguments);
    put(table, "input", settings.program.input);
    return table;
}

/// Takes out of `table` what `base` has too; false where `base` has a key that it lacks.
bool subtract(toml::table& table, const toml::table& base) {
    // NOLINTNEXTLINE(modernize-use-ranges): toml++'s iterators do not make a range
    return std::all_of(base.cbegin(), base.cend(), [&](const auto& entry) {
        const auto& [key, value] = entry;
        toml::node* own = table.get(key);
        if (own == nullptr || (own->is_table() && !subtract(*own->as_table(), *value.as_table()))) {
            return false;
        }
        const bool same = own->is_table() ? own->as_table()->empty()
                                          : toml::node_view<const toml::node>(own) ==
                                                toml::node_view<const toml::node>(value);
        if (same) {
            table.erase(key);
        }
        return true;
    });
}

}  // namespace

RunSettings readSettings(const TomlFields& fields, RunSettings base) {
    fields.allowOnly({"kernel", "grid", "block", "shared", "launch", "scalars", "constants",
                      "arrays", "order", "seed", "gpus", "reference", "tolerance", "small",
                      "arguments", "input", "inherit"});
    RunSettings settings = fields.flag("inherit").value_or(true) ? std::move(base) : RunSettings{};
    take(settings.kernel, fields.text("kernel"));
    take(settings.grid, fields.coordinates("grid", 1));
    take(settings.block, fields.coordinates("block", 1));
    take(settings.sharedBytes, fields.integer("shared", 0, largestSize));
    if (const auto launch = fields.integer("launch", 1, largestSize)) {
        settings.overriddenLaunch = *launch - 1;
    }
    readValues(fields.inner("scalars"), settings.scalars);
    readValues(fields.inner("constants"), settings.constants);
    if (const auto arrays = fields.inner("arrays")) {
        for (const std::string& name : arrays->keys()) {
            if (const auto array = arrays->inner(name)) {
                readArray(*array, settings.arrays[name]);
            }
        }
    }
    take(settings.order, fields.choice("order", orderWords));
    take(settings.seed, fields.integer("seed", 0, largestLong));
    take(settings.gpus, fields.integer("gpus", 1, 8));
    take(settings.referenceKernel, fields.text("reference"));
    take(settings.tolerance, fields.number("tolerance"));
    take(settings.wantsSmall, fields.flag("small"));
    if (fields.has("arguments")) {
        settings.program.arguments.clear();
        for (const QString& argument : fields.texts("arguments")) {
            settings.program.arguments.push_back(argument.toStdString());
        }
    }
    take(settings.program.input, fields.text("input"));
    return settings;
}

toml::table writeSettings(const RunSettings& settings, const RunSettings& base) {
    toml::table table = wholeTable(settings);
    if (!subtract(table, wholeTable(base))) {
        table = wholeTable(settings);
        table.insert("inherit", false);
    }
    return table;
}

void writeCoordinates(toml::table& table, std::string_view key, Dim3 value, uint32_t least) {
    if (value.z != least) {
        table.insert(key, toml::array{value.x, value.y, value.z});
    } else if (value.y != least) {
        table.insert(key, toml::array{value.x, value.y});
    } else {
        table.insert(key, value.x);
    }
}

bool areSame(const RunSettings& one, const RunSettings& other) {
    return wholeTable(one) == wholeTable(other);
}

}  // namespace warplens
