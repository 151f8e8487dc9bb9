//! Sets the heap up for a short run. By default glibc grows a thread's heap a few pages at a time, and the page faults
//! take a fifth of a small script's time.

/// Makes one heap for all threads, in huge pages where the system has them. Call it before any thread is started.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn reserve() {
    /// Address space; only the part in use takes memory.
    const STEP: libc::c_int = 64 << 20;
    const HUGE_PAGE: usize = 2 << 20;
    // SAFETY: these calls only tune the allocator and give the kernel a hint about the heap's own pages.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_TOP_PAD, STEP);
        libc::mallopt(libc::M_MMAP_THRESHOLD, STEP / 4);
        let start = (libc::sbrk(0) as usize).next_multiple_of(HUGE_PAGE);
        drop(std::hint::black_box(Vec::<u8>::with_capacity(HUGE_PAGE)));
        libc::madvise(start as *mut libc::c_void, (libc::sbrk(0) as usize).saturating_sub(start), libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn reserve() {}
