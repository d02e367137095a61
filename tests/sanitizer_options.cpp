// Linked into every sanitized program, so that none depends on its environment.

// Children end without freeing. LLVM's libraries are built without the sanitizer, and so never take
// back the marks that its headers set. Checked programs ask for terabytes, pass odd arguments to
// the C library, and have their crashes handled by the checker; their threads run on stacks of
// ours. NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" const char* __asan_default_options() {
    return "detect_leaks=0:allow_user_poisoning=0:allocator_may_return_null=1:"
           "detect_stack_use_after_return=0:check_printf=0:alloc_dealloc_mismatch=0";
}
