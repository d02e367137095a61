// The constants and types that a paste uses and has left behind. A lone kernel gets guesses for
// them; a whole program, whose result would mean nothing with a guess, is asked.
#pragma once

#include "engine/frontend/tokens.h"
#include "engine/model/model.h"

namespace warplens {

class MissingNames {
public:
    MissingNames(const Request& asked, const SourceFile& repaired, bool isLone);

    /// Takes in the names that these errors miss. False where none of them can be defined.
    bool answer(const std::vector<Finding>& errors);
    /// Whether the errors come of the definitions, so that the first ones say more.
    [[nodiscard]] bool caused(const std::vector<Finding>& errors) const;
    /// Offers a value with each error that misses a name.
    void ask(std::vector<Finding>& errors) const;

    [[nodiscard]] std::string definitions() const;
    /// One for each guess.
    [[nodiscard]] std::vector<Finding> notes() const;

    std::vector<NamedConstant> constants;

private:
    [[nodiscard]] std::optional<NamedConstant> missedBy(const Finding& error,
                                                        const std::vector<Finding>& all) const;
    [[nodiscard]] bool isMisspelt(std::string_view name, const std::vector<Finding>& all) const;
    [[nodiscard]] std::string structFor(std::string_view type) const;

    const Request& request;
    const SourceFile& source;
    std::vector<Token> tokens;
    bool mayGuess;
};

/// A small value that suits the name of a constant or a template parameter in this source.
std::string guessConstant(const NamedConstant& constant, std::string_view text);

}  // namespace warplens
