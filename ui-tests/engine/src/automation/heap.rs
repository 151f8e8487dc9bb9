//! Sets the heap up for a short run. By default glibc grows a thread's heap a few pages at a time, and the page faults
//! take a fifth of a small script's time.

/// The start of the heap's unused part.
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), allow(dead_code, reason = "only glibc's is tuned"))]
pub struct Reserve(usize);

#[cfg(all(target_os = "linux", target_env = "gnu"))]
impl Reserve {
    const HUGE_PAGE: usize = 2 << 20;

    /// Makes one heap for all threads, in huge pages where the system has them. Call it before any thread is started.
    pub fn new() -> Self {
        /// Address space; only the part in use takes memory.
        const STEP: libc::c_int = 64 << 20;
        // SAFETY: these calls only tune the allocator and give the kernel a hint about the heap's own pages.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 1);
            libc::mallopt(libc::M_TOP_PAD, STEP);
            libc::mallopt(libc::M_MMAP_THRESHOLD, STEP / 4);
            let start = (libc::sbrk(0) as usize).next_multiple_of(Self::HUGE_PAGE);
            drop(std::hint::black_box(Vec::<u8>::with_capacity(Self::HUGE_PAGE)));
            let length = (libc::sbrk(0) as usize).saturating_sub(start);
            libc::madvise(start as *mut libc::c_void, length, libc::MADV_HUGEPAGE);
            Self(start)
        }
    }

    /// Has the kernel clear the pages that even a small app fills, so that the app's thread need not wait for each.
    pub fn fault_in(self) {
        const PAGES: usize = 8;
        for page in (0..PAGES).map(|index| self.0 + index * Self::HUGE_PAGE) {
            // SAFETY: this changes no contents, and only fails where nothing is mapped or the kernel is too old.
            unsafe { libc::madvise(page as *mut libc::c_void, Self::HUGE_PAGE, libc::MADV_POPULATE_WRITE) };
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
impl Reserve {
    pub fn new() -> Self {
        Self(0)
    }

    pub fn fault_in(self) {}
}
