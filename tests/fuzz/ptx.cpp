#include "engine/passes/ptx/parser.h"
#include "tests/fuzz/fuzzer.h"

void warplens::fuzz(std::string_view input) {
    using ptx::Statement;
    int depth = 0;
    for (const Statement& statement : ptx::parse(input).value_or(std::vector<Statement>())) {
        depth += static_cast<int>(statement.kind == Statement::Kind::Open) -
                 static_cast<int>(statement.kind == Statement::Kind::Close);
        require(depth >= 0, "no brace closes before it opens");
        for (const ptx::Operand& operand : statement.operands) {
            require(!operand.terms.empty(), "an operand has a term");
        }
    }
    require(depth == 0, "every brace closes");
}
