#include "engine/sandbox/call_filter.h"

#include <asm/ioctls.h>
#include <cerrno>
#include <fcntl.h>
#include <initializer_list>
#include <memory>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <system_error>
#include <unistd.h>

namespace warplens {
namespace {

/// They touch only the process itself, or files that Landlock has let it open.
// clang-format off
constexpr std::initializer_list<int> harmless{
    // Memory
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
    // Open files
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_dup, SYS_dup2, SYS_dup3, SYS_pipe, SYS_pipe2, SYS_poll, SYS_ppoll, SYS_select, SYS_pselect6,
    SYS_fstat, SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_getdents64,
    // Names
    SYS_stat, SYS_lstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_access,
    SYS_faccessat, SYS_faccessat2, SYS_readlink, SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_creat,
    SYS_unlink, SYS_unlinkat, SYS_rmdir, SYS_rename, SYS_renameat,
    // Time
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_time, SYS_times, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_alarm, SYS_setitimer, SYS_pause,
    // Signals and threads
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_exit, SYS_exit_group,
    // Questions
    SYS_getpid, SYS_gettid, SYS_getppid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_uname, SYS_sysinfo, SYS_getrusage, SYS_getrandom, SYS_getcpu, SYS_sched_getaffinity};

constexpr std::initializer_list<int> ofGpuDriver{
    SYS_memfd_create, SYS_eventfd2, SYS_mbind, SYS_get_mempolicy, SYS_set_mempolicy, SYS_mlock,
    SYS_munlock, SYS_mincore, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_wait, SYS_membarrier,
    SYS_sched_get_priority_min, SYS_sched_get_priority_max, SYS_sched_getparam,
    SYS_sched_getscheduler};
// clang-format on

scmp_arg_cmp masked(unsigned argument, uint64_t mask, uint64_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

/// For an argument of 32 bits, whose upper half the kernel ignores.
scmp_arg_cmp equals(unsigned argument, uint32_t value) {
    return masked(argument, UINT32_MAX, value);
}

void expect(int result) {
    if (result < 0) {
        throw std::system_error(-result, std::generic_category(), "cannot filter system calls");
    }
}

class Filter {
public:
    void allow(int call, std::initializer_list<scmp_arg_cmp> conditions = {}) const {
        expect(seccomp_rule_add_array(context.get(), SCMP_ACT_ALLOW, call, conditions.size(),
                                      std::data(conditions)));
    }

    void load() const {
        // The C library then falls back on clone, whose flags can be looked at.
        expect(seccomp_rule_add(context.get(), SCMP_ACT_ERRNO(ENOSYS), SYS_clone3, 0));
        expect(seccomp_attr_set(context.get(), SCMP_FLTATR_CTL_TSYNC, 1));
        // Older kernels would otherwise turn speculation off, which slows the emulator.
        seccomp_attr_set(context.get(), SCMP_FLTATR_CTL_SSB, 1);
        expect(seccomp_load(context.get()));
    }

private:
    std::unique_ptr<void, void (*)(void*)> context{seccomp_init(SCMP_ACT_ERRNO(EPERM)),
                                                   seccomp_release};
};

void allowFiles(const Filter& filter) {
    for (const auto [call, flags] : {std::pair{SYS_open, 1U}, {SYS_openat, 2U}}) {
        // Before its version 3, Landlock would let a read-only open empty a file.
        filter.allow(call, {masked(flags, O_TRUNC, 0)});
        filter.allow(call, {masked(flags, O_ACCMODE, O_WRONLY)});
        filter.allow(call, {masked(flags, O_ACCMODE, O_RDWR)});
    }
    // A folder that its owner cannot enter could be neither measured nor removed.
    filter.allow(SYS_mkdir, {masked(1, S_IRWXU, S_IRWXU)});
    filter.allow(SYS_mkdirat, {masked(2, S_IRWXU, S_IRWXU)});
    // Left out are the commands that have signals sent, or that push input into a terminal.
    for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL}) {
        filter.allow(SYS_fcntl, {equals(1, command)});
    }
    filter.allow(SYS_fcntl, {equals(1, F_SETFL), masked(2, O_ASYNC, 0)});
    for (const int command : {TCGETS, TIOCGWINSZ, FIONREAD}) {
        filter.allow(SYS_ioctl, {equals(1, command)});
    }
}

void allowOwnProcess(const Filter& filter) {
    filter.allow(SYS_clone, {masked(0, CLONE_THREAD, CLONE_THREAD)});
    filter.allow(SYS_kill, {equals(0, getpid())});
    filter.allow(SYS_tgkill, {equals(0, getpid())});
    filter.allow(SYS_prlimit64, {equals(0, 0)});
    filter.allow(SYS_sched_setaffinity, {equals(0, 0)});
    filter.allow(SYS_prctl, {equals(0, PR_SET_NAME)});
}

void allowGpu(const Filter& filter) {
    for (const int call : ofGpuDriver) {
        filter.allow(call);
    }
    // The families of NVIDIA's driver, of its unified memory, and of the GPU under WSL.
    for (const int family : {int{'F'}, 0, int{'G'}}) {
        filter.allow(SYS_ioctl, {masked(1, 0xff00, family << 8)});
    }
}

}  // namespace

void restrictCalls(Role role) {
    const Filter filter;
    for (const int call : harmless) {
        filter.allow(call);
    }
    allowFiles(filter);
    allowOwnProcess(filter);
    if (role == Role::Compiler) {
        // The header cache notes when a file was used.
        filter.allow(SYS_utimensat);
    } else if (role == Role::ProgramOnGpu) {
        allowGpu(filter);
    }
    filter.load();
}

}  // namespace warplens
