#include "engine/cli/server.h"

#include "engine/cli/card_finder.h"
#include "engine/cli/job.h"

#include <algorithm>
#include <deque>
#include <map>
#include <unistd.h>

namespace warplens {
namespace {

/// Enough that undoing an edit, or going back to another document, compiles nothing.
constexpr size_t keptCompilations = 8;

void send(const Answer& answer) {
    writeAll(STDOUT_FILENO, encodeFrame(answer));
}

class Server {
public:
    explicit Server(bool confines) : isConfining(confines) {}

    void run() {
        while (input.isOpen()) {
            std::vector<Pipe*> pipes{&input};
            for (auto& [purpose, job] : jobs) {
                job.addPipes(pipes);
            }
            Pipe::await(pipes, jobs.empty() ? -1 : limits::watchMilliseconds);
            reader.append(input.take());
            while (std::optional<Request> request = reader.next<Request>()) {
                accept(std::move(*request));
            }
            for (auto job = jobs.begin(); job != jobs.end();) {
                const bool isOver = job->second.advance();
                if (isOver && job->first == Purpose::Run) {
                    writtenFiles = job->second.writtenFiles();
                }
                job = isOver ? jobs.erase(job) : std::next(job);
            }
        }
    }

private:
    void accept(Request request) {
        const Purpose purpose = request.purpose;
        if (purpose == Purpose::Stop) {
            if (const auto run = jobs.find(Purpose::Run); run != jobs.end()) {
                run->second.stop("The run was stopped.");
            }
            return;
        }
        if (purpose == Purpose::Card) {
            send(makeAnswer(request.id, localCard()));
            send(makeAnswer(request.id, Report{.status = Status::Finished}));
            return;
        }
        request.unconfined |= !isConfining;
        aimAtCard(request);
        std::erase_if(
            jobs, [&](const auto& job) { return purpose == Purpose::Run || job.first == purpose; });
        const std::shared_ptr<Compilation> compilation = compilationFor(request);
        jobs.try_emplace(purpose, std::move(request), compilation,
                         Job::Surroundings{.startsBesideSource = true}, send);
    }

    std::shared_ptr<Compilation> compilationFor(const Request& request) {
        const auto known = std::ranges::find_if(
            compilations, [&](const auto& compilation) { return compilation->serves(request); });
        const std::shared_ptr<Compilation> wanted = known != compilations.end() ? *known : nullptr;
        // One that is still under way is for a text that has changed since.
        std::erase_if(compilations, [&](const auto& compilation) {
            return compilation == wanted || !compilation->advance();
        });
        compilations.resize(std::min(compilations.size(), keptCompilations - 1));
        return compilations.emplace_front(wanted ? wanted : std::make_shared<Compilation>(request));
    }

    bool isConfining;
    Pipe input{STDIN_FILENO};
    FrameReader reader;
    std::map<Purpose, Job> jobs;
    /// Of the latest run, for the window to copy.
    std::shared_ptr<ScratchFolder> writtenFiles;
    /// The latest first.
    std::deque<std::shared_ptr<Compilation>> compilations;
};

}  // namespace

int serve(bool confines) {
    Server(confines).run();
    return 0;
}

}  // namespace warplens
