#include "engine/frontend/header_cache.h"
#include "engine/frontend/preamble.h"
#include "tests/frontend/compiled.h"

#include <cstdlib>
#include <fstream>
#include <utime.h>

namespace warplens {
namespace {

namespace fs = std::filesystem;

std::string directivesIn(const std::string& text) {
    return splitPreamble({{}, "test.cu", text}, {}).directives;
}

TEST(Preamble, EndsWithTheLastLeadingInclude) {
    EXPECT_EQ(
        directivesIn("// A\n#define A\n#include <a.h> // a\n#define N 4\nint x;\n#include <b.h>"),
        "#define A\n#include <a.h>\n");
}

TEST(Preamble, TakesAConditionWholeOrNotAtAll) {
    const std::string whole = "#ifdef _WIN32\n#include <a.h>\n#else\n#include <b.h>\n#endif\n";
    EXPECT_EQ(directivesIn(whole), whole);
    EXPECT_EQ(directivesIn("#ifndef GUARD\n#include <a.h>\nint x;\n#endif"), "");
}

TEST(Preamble, TakesWhatTheFirstLocalHeaderBeginsWith) {
    const Scratch folder;
    fs::create_directories(folder.path);
    const auto withHeader = [&](const std::string& header) {
        std::ofstream(folder.path / "own.h") << header;
        const std::string text = "#define A\n#include \"own.h\"\n#include <later.h>\n";
        return splitPreamble({{}, folder.path / "test.cu", text}, {}).directives;
    };
    EXPECT_EQ(withHeader("#pragma once\n#include <a.h>\n#define B\n#include <b.h>\n"),
              "#define A\n#include <a.h>\n");
    EXPECT_EQ(withHeader("#ifndef OWN_H\n#define OWN_H\n#include <a.h>\nint x;\n#endif\n"),
              "#define A\n#ifndef OWN_H\n#include <a.h>\n#endif\n");
    EXPECT_EQ(withHeader("#ifndef NDEBUG\n#define NDEBUG\n#include <assert.h>\n#endif\n"), "");
}

class HeaderCache : public testing::Test {
protected:
    void SetUp() override {
        if (const char* value = std::getenv("XDG_CACHE_HOME")) {
            usual = value;
        }
        setenv("XDG_CACHE_HOME", folder.path.c_str(), 1);
    }

    void TearDown() override { setenv("XDG_CACHE_HOME", usual.c_str(), 1); }

    [[nodiscard]] std::vector<fs::path> files() const {
        return {fs::directory_iterator(folder.path / "warplens/headers"), {}};
    }

    Scratch folder;
    std::string usual;
};

std::string program(int size) {
    return "#include <stdio.h>\n#define N " + std::to_string(size) + "\nint main() { puts(\"\"); }";
}

TEST_F(HeaderCache, ServesEditsBelowTheIncludes) {
    EXPECT_TRUE(Compiled(program(1)).module);
    EXPECT_TRUE(Compiled(program(2)).module);
    EXPECT_EQ(files().size(), 2U);  // the prelude and stdio.h
}

TEST_F(HeaderCache, ReplacesADamagedFile) {
    for (const bool damagesBase : {true, false}) {
        for (const int percent : {0, 50}) {
            fs::remove_all(folder.path / "warplens");
            EXPECT_TRUE(Compiled(program(1)).module);
            std::vector<fs::path> bySize = files();
            std::ranges::sort(bySize, {}, [](const fs::path& file) { return fs::file_size(file); });
            const fs::path damaged = damagesBase ? bySize.back() : bySize.front();
            const uintmax_t size = fs::file_size(damaged) * percent / 100;
            fs::resize_file(damaged, size);

            const Compiled compiled(program(1));
            EXPECT_TRUE(compiled.module) << compiled.said();
            EXPECT_TRUE(!fs::exists(damaged) || fs::file_size(damaged) > size);
        }
    }
}

TEST_F(HeaderCache, IsNotNeeded) {
    folder.write("warplens", "a file where the folder should be");
    EXPECT_TRUE(compiles(program(1)));
}

TEST_F(HeaderCache, EvictsWhatWasUsedLongestAgo) {
    time_t time = 1000;
    for (const char* name : {"new", "middle", "old"}) {
        folder.write(name, "1234");
        const utimbuf times{--time, 0};
        utime((folder.path / name).c_str(), &times);
    }
    evictHeaders(folder.path, 8);
    EXPECT_TRUE(fs::exists(folder.path / "new"));
    EXPECT_TRUE(fs::exists(folder.path / "middle"));
    EXPECT_FALSE(fs::exists(folder.path / "old"));
}

}  // namespace
}  // namespace warplens
