#include "tests/engine/checker.h"

#include <fcntl.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <spawn.h>
#include <sys/wait.h>

namespace warplens {

namespace fs = std::filesystem;

int runProgram(std::vector<std::string> words, const fs::path& streams) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (const int stream : {0, 1, 2}) {
        posix_spawn_file_actions_addopen(&actions, stream,
                                         (streams / std::to_string(stream)).c_str(),
                                         O_RDWR | O_CREAT, S_IRWXU);
    }
    int process = 0;
    int status = -1;
    if (posix_spawn(&process, pointers[0], &actions, nullptr, pointers.data(), environ) == 0) {
        waitpid(process, &status, 0);
    }
    posix_spawn_file_actions_destroy(&actions);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string readFile(const fs::path& path) {
    std::ifstream file(path);
    return {std::istreambuf_iterator<char>(file), {}};
}

Checked check(std::vector<std::string> arguments, const std::string& input) {
    const Scratch scratch;
    scratch.write("0", input);
    arguments.insert(arguments.begin(), {WARPLENS_CHECKER, "--json", scratch.path / "report"});
    Checked checked{runProgram(arguments, scratch.path), readFile(scratch.path / "1"),
                    readFile(scratch.path / "2"), readFile(scratch.path / "report")};
    const auto report = nlohmann::json::parse(checked.json);
    checked.status = report.at("status");
    checked.exitCode = report.at("exit_code");
    for (const auto& finding : report.at("findings")) {
        Said said{finding.at("kind"), finding.at("severity"), finding.at("related_lines"),
                  finding.value("message", "") + "\n" + finding.value("explanation", "")};
        said.lines.insert(said.lines.begin(), finding.at("line").get<int>());
        if (said.severity != "note") {
            checked.mistakes.push_back(said);
        }
    }
    return checked;
}

bool hasGpu() {
    return fs::exists("/dev/nvidiactl");
}

Checked checkText(const std::string& source, std::vector<std::string> options) {
    const Scratch scratch;
    options.insert(options.begin(), scratch.write("test.cu", source));
    return check(options);
}

}  // namespace warplens
