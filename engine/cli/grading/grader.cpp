#include "engine/cli/grading/grader.h"

#include "engine/cli/ending.h"
#include "engine/cli/grading/grade.h"
#include "engine/cli/limits.h"
#include "engine/cli/terminal_text.h"
#include "engine/cli/written_files.h"
#include "engine/sandbox/confinement.h"

#include <fmt/format.h>

#include <csignal>
#include <fcntl.h>
#include <fstream>
#include <list>
#include <unistd.h>

namespace warplens {
namespace {

void say(const std::string& line) {
    writeAll(STDERR_FILENO, printable(line) + '\n');
}

class Worker {
public:
    Worker(size_t submission, std::span<char*> words)
        : number(submission),
          child(Child::Streams::Apart, [&](int descriptor) { become(words, descriptor); }) {}

    /// Takes what has arrived. True once nothing more will.
    bool advance() {
        report += child.messages.take();
        output += child.output.take();
        errors += child.errors.take();
        return !child.messages.isOpen() && !child.output.isOpen() && !child.errors.isOpen();
    }

    size_t number;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();
    /// Whatever the check leaves behind goes with it.
    ScratchFolder temporary;
    Child child;
    std::string report;
    std::string output;
    std::string errors;

private:
    void become(std::span<char*> words, int descriptor) const {
        std::string only = fmt::format("--only={}", number);
        std::vector<char*> arguments{words.front(), only.data()};
        arguments.insert(arguments.end(), words.begin() + 1, words.end());
        arguments.push_back(nullptr);
        fcntl(descriptor, F_SETFD, 0);
        setenv("TMPDIR", temporary.path().c_str(), 1);
        execv("/proc/self/exe", arguments.data());
    }
};

class Grader {
public:
    Grader(const Invocation& asked, std::span<char*> commandLine)
        : invocation(asked), plan(asked.grading), words(commandLine) {
        for (const std::string& submission : plan.submissions) {
            grades.push_back({submission});
        }
        if (!plan.expectedOutput.empty()) {
            std::ifstream file(plan.expectedOutput, std::ios::binary);
            expectedOutput.emplace(std::istreambuf_iterator<char>(file),
                                   std::istreambuf_iterator<char>());
            note(file ? std::nullopt : std::optional("cannot read " + plan.expectedOutput));
        }
        // Only a folder that is there can be hidden from the submissions.
        for (const std::string& folder : {plan.reportFolder, invocation.keepFolder}) {
            if (std::error_code error; !folder.empty()) {
                std::filesystem::create_directories(folder, error);
                note(error ? std::optional(
                                 fmt::format("cannot write {}: {}", folder, error.message()))
                           : std::nullopt);
            }
        }
        // Now, and not after an hour's work.
        for (const std::string& path : {plan.csvPath, invocation.jsonPath}) {
            note(path.empty() ? std::nullopt : writingProblem(path));
        }
    }

    ExitStatus run() {
        if (hasFailed) {
            return Refused;
        }
        checkAll();
        if (!invocation.jsonPath.empty()) {
            note(writeFile(invocation.jsonPath, jsonSummary(grades)));
        }
        if (!plan.csvPath.empty()) {
            note(writeFile(plan.csvPath, csvSummary(grades)));
        } else if (invocation.jsonPath.empty() && !writeAll(STDOUT_FILENO, csvSummary(grades))) {
            note("cannot write the summary");
        }
        say("warplens: " + tally(grades));
        if (hasFailed || interrupted != 0) {
            return hasFailed ? Refused : Unfinished;
        }
        const auto passes = std::ranges::count(grades, passed, &Grade::verdict);
        return std::cmp_equal(passes, grades.size()) ? Clean : Mistaken;
    }

private:
    void checkAll() {
        std::list<Worker> workers;
        for (size_t started = 0; finished < grades.size() && interrupted == 0;) {
            while (started < grades.size() && workers.size() < plan.jobs) {
                workers.emplace_back(started++, words);
            }
            std::vector<Pipe*> pipes;
            for (Worker& worker : workers) {
                worker.child.addPipes(pipes);
            }
            Pipe::await(pipes, limits::watchMilliseconds);
            for (auto worker = workers.begin(); worker != workers.end();) {
                const bool isOver = worker->advance();
                if (isOver) {
                    conclude(*worker);
                }
                worker = isOver ? workers.erase(worker) : std::next(worker);
            }
        }
    }

    void conclude(const Worker& worker) {
        Grade& grade = grades[worker.number];
        grade.seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - worker.start).count();
        judge(grade, worker.report, worker.output, expectedOutput);
        if (grade.report.is_object() && invocation.keepFolder.empty()) {
            grade.report["written_to"] = "";
        }
        const std::string total = std::to_string(grades.size());
        say(fmt::format("[{:{}}/{}] {:13} {}", ++finished, total.size(), total, grade.verdict,
                        grade.submission));
        if (!plan.reportFolder.empty()) {
            TerminalText plain;
            std::string text = plain.pass(worker.output + "\n" + worker.errors);
            text += plain.finish() + printable(fmt::format("{}. {}", grade.verdict, grade.detail));
            note(writeFile(
                fmt::format("{}/{}.txt", plan.reportFolder, fileNameOf(plan, worker.number)),
                text + '\n'));
        }
    }

    void note(const std::optional<std::string>& failure) {
        if (failure) {
            say("warplens-check: error: " + *failure);
            hasFailed = true;
        }
    }

    const Invocation& invocation;
    const GradingPlan& plan;
    std::span<char*> words;
    std::optional<std::string> expectedOutput;
    std::vector<Grade> grades;
    size_t finished = 0;
    bool hasFailed = false;
};

}  // namespace

int gradeEach(const Invocation& invocation, std::span<char*> words) {
    if (const auto problem = invocation.request.unconfined ? std::nullopt : sandboxProblem()) {
        say("warplens-check: " + *problem + " So nothing was checked.");
        return Unfinished;
    }
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int) { interrupted = 1; });
    }
    return Grader(invocation, words).run();
}

}  // namespace warplens
