// Runs warplens-check as a user does, and reads back all that it gave.
#pragma once

#include "tests/scratch.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

namespace warplens {

struct Said {
    std::string kind;
    std::string severity;
    /// Its own first, then the related ones.
    std::vector<int> lines;
    std::string text;
};

struct Checked {
    int exitStatus = 0;
    std::string out;
    std::string err;
    /// From the JSON report.
    std::string json;
    std::string status;
    int exitCode = 0;
    /// Errors and warnings.
    std::vector<Said> mistakes;
};

std::string readFile(const std::filesystem::path& path);

/// Gives the exit status. The streams are the files 0, 1 and 2 of the folder.
int runProgram(std::vector<std::string> words, const std::filesystem::path& streams);

bool hasGpu();

Checked check(std::vector<std::string> arguments, const std::string& input = {});
Checked checkText(const std::string& source, std::vector<std::string> options = {});

}  // namespace warplens
