#include "engine/frontend/tile_guess.h"

#include "engine/frontend/missing_names.h"
#include "engine/frontend/size_constants.h"
#include "engine/model/expression.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace warplens {
namespace {

constexpr const char* radii = ".*(radius|halo).*|rad";
constexpr const char* widths = "(mask|filter|kernel|window|stencil)_?(width|size|dim|len|length)";
constexpr const char* outputTiles = "o(ut|utput)?_?tile.*";
constexpr const char* inputTiles = "i(n|nput)?_?tile.*|block_?(size|width|dim)";
constexpr const char* tiles = "(tile|block)(_?(size|width|dim))?";
constexpr const char* blockRows = "block_?rows";

constexpr int64_t leastOutputTile = 4;
constexpr int64_t largestTileSize = 1 << 16;

class Tiles {
public:
    Tiles(std::vector<NamedConstant>& constants, std::string_view source, const Request& request)
        : all(constants), text(source) {
        for (const NamedConstant& constant : SizeConstants(text, request).constants) {
            take(constant.name, constant.value);
        }
        for (const std::string& macro : request.defines) {
            if (const size_t sign = macro.find('='); sign != std::string::npos) {
                take(macro.substr(0, sign), macro.substr(sign + 1));
            }
        }
        for (const NamedConstant& constant : all) {
            if (!constant.isGuess) {
                take(constant.name, constant.value);
            }
        }
    }

    void fit() {
        const std::optional<int64_t> in = given(inputTiles);
        const std::optional<int64_t> out = given(outputTiles);
        const int64_t halo = bothHalos(in, out);
        guess(radii, halo / 2);
        guess(widths, halo + 1);
        const bool hasOutputTile = out || guessed(outputTiles);
        if (hasOutputTile || guessed("i(n|nput)?_?tile.*")) {
            const int64_t usual = std::stoll(guessConstant({{}, "TILE"}, text));
            const int64_t whole =
                in.value_or(out ? *out + halo : std::max(usual, leastOutputTile + halo));
            guess(inputTiles, whole);
            guess(outputTiles, whole - halo);
        } else if (const std::optional<int64_t> usual = guessed(tiles)) {
            // A block's first threads load the halo, and its rows take turns to fill the tile.
            const auto least = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(halo / 2)));
            if (const int64_t tile =
                    std::lcm(std::max(*usual, least), given(blockRows).value_or(1));
                tile > *usual) {
                guess(tiles, tile);
            }
        }
    }

private:
    /// How much wider an input tile is than an output tile.
    [[nodiscard]] int64_t bothHalos(std::optional<int64_t> in, std::optional<int64_t> out) const {
        if (const std::optional<int64_t> radius = given(radii)) {
            return 2 * *radius;
        }
        if (const std::optional<int64_t> width = given(widths)) {
            return *width - 1;
        }
        if (in && out) {
            return std::max<int64_t>(*in - *out, 0);
        }
        const bool isFilter =
            guessed(radii) || guessed(widths) ||
            std::ranges::any_of(std::array{"RADIUS", "MASK", "FILTER"}, [&](const char* word) {
                return text.find(word) != std::string_view::npos;
            });
        const bool isNarrow = in && *in <= leastOutputTile && guessed(outputTiles);
        return isFilter && !isNarrow ? 4 : 2;
    }

    void take(const std::string& name, std::string_view value) {
        if (const std::optional<Number> number = plainValue(value);
            number && number->isWhole && number->value >= 1 && number->value <= largestTileSize) {
            known[name] = static_cast<int64_t>(number->value);
        }
    }

    [[nodiscard]] std::optional<int64_t> given(const char* pattern) const {
        const auto found = std::ranges::find_if(
            known, [&](const auto& entry) { return isNamed(entry.first, pattern); });
        return found == known.end() ? std::nullopt : std::optional(found->second);
    }

    static bool isOpen(const NamedConstant& constant, const char* pattern) {
        return constant.isGuess && constant.kind == ConstantKind::Number &&
               isNamed(constant.name, pattern);
    }

    /// What suits the name alone.
    [[nodiscard]] std::optional<int64_t> guessed(const char* pattern) const {
        const auto found = std::ranges::find_if(
            all, [&](const NamedConstant& constant) { return isOpen(constant, pattern); });
        return found == all.end() ? std::nullopt
                                  : std::optional<int64_t>(std::stoll(guessConstant(*found, text)));
    }

    void guess(const char* pattern, int64_t value) {
        for (NamedConstant& constant : all) {
            if (isOpen(constant, pattern) && value > 0) {
                constant.value = std::to_string(value);
            }
        }
    }

    std::vector<NamedConstant>& all;
    std::string_view text;
    std::map<std::string, int64_t> known;
};

}  // namespace

void fitTiles(std::vector<NamedConstant>& constants, std::string_view text,
              const Request& request) {
    if (std::ranges::any_of(constants, &NamedConstant::isGuess)) {
        Tiles(constants, text, request).fit();
    }
}

}  // namespace warplens
