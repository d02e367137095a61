#include "engine/runtime/refused_calls.h"

#include "engine/checks/sandbox_wording.h"
#include "engine/sandbox/overlay.h"

#include <csignal>
#include <netdb.h>
#include <unistd.h>

namespace warplens {
namespace {

int refuse(Runtime& runtime, Words words, const std::string& unreadFile = {}) {
    Findings& findings = runtime.reporter.findings;
    findings.add(kinds::sandbox, Severity::Warning, runtime.place(), [&](Finding& finding) {
        findings.say(finding, words);
        finding.deniedPath = unreadFile;
    });
    runtime.reporter.update();
    errno = EPERM;
    return -1;
}

void addProcessCalls(Calls& calls) {
    for (const char* name : {"fork", "vfork", "daemon"}) {
        calls.add(name, [](Runtime& r) { return refuseProgram(r, ""); });
    }
    for (const char* name : {"execl", "execle", "execlp", "execv", "execve", "execvp", "execvpe"}) {
        calls.add(name, [](Runtime& r, const char* path) { return refuseProgram(r, path); });
    }
    for (const char* name : {"posix_spawn", "posix_spawnp"}) {
        calls.add(name, [](Runtime& r, void* /*process*/, const char* path) {
            refuseProgram(r, path);
            return EPERM;
        });
    }
    calls.add("popen", [](Runtime& r, const char* command) -> FILE* {
        refuseProgram(r, command);
        return nullptr;
    });
    calls.add("kill", [](Runtime& r, pid_t process, int number) {
        return process == getpid() ? kill(process, number) : refuse(r, wording::refusedSignal());
    });
    calls.add("killpg", [](Runtime& r) { return refuse(r, wording::refusedSignal()); });
}

void addNetworkCalls(Calls& calls) {
    for (const char* name : {"socket", "socketpair"}) {
        calls.add(name, [](Runtime& r) { return refuse(r, wording::refusedNetwork()); });
    }
    calls.add("getaddrinfo", [](Runtime& r) {
        refuse(r, wording::refusedNetwork());
        return EAI_FAIL;
    });
    calls.add("gethostbyname", [](Runtime& r) -> hostent* {
        refuse(r, wording::refusedNetwork());
        return nullptr;
    });
}

}  // namespace

const Calls& refusedCalls() {
    static const Calls calls = [] {
        Calls all;
        addProcessCalls(all);
        addNetworkCalls(all);
        return all;
    }();
    return calls;
}

int refuseProgram(Runtime& runtime, const char* command) {
    return refuse(runtime, wording::refusedProgram(command != nullptr ? command : ""));
}

void watchFiles(Runtime& runtime, const std::filesystem::path& scratch) {
    overlayWorkingFolder(scratch, [&runtime](const std::string& path, bool wouldChange) {
        refuse(runtime, wouldChange ? wording::refusedChange(path) : wording::refusedRead(path),
               wouldChange ? "" : path);
    });
}

}  // namespace warplens
