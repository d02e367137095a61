#include "engine/cli/source_reader.h"

#include "engine/frontend/source_limit.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <fstream>

namespace warplens {

ReadSource readSource(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::array<char, size_t{16} << 10> piece{};
    while (file && text.size() <= mostSourceBytes) {
        file.read(piece.data(), piece.size());
        text.append(piece.data(), file.gcount());
    }
    if (text.size() > mostSourceBytes) {
        return {.problem = fmt::format("cannot read {}: it is larger than {} MB", path,
                                       mostSourceBytes >> 20)};
    }
    if (!file.eof()) {
        return {.problem = fmt::format("cannot read {}: {}", path, std::strerror(errno))};
    }
    return {std::move(text)};
}

bool isNamedAsSource(const std::filesystem::path& path) {
    return std::ranges::count(std::array{".cu", ".cpp", ".cc", ".cxx", ".c"}, path.extension()) !=
           0;
}

}  // namespace warplens
