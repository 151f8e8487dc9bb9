//! Finds a `require` of an ES module that leads back to one which is still running. QuickJS would link that one
//! again, and crash. Node refuses such a cycle too.

use std::cell::RefCell;
use std::collections::HashSet;

use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Cycles {
    /// What each ES module imports statically.
    imports: RefCell<FxHashMap<String, Vec<String>>>,
    /// QuickJS resolves a module's static imports while it is declared, and its dynamic ones later.
    declaring: RefCell<Vec<String>>,
    running: RefCell<Vec<String>>,
}

fn within<T>(stack: &RefCell<Vec<String>>, name: &str, work: impl FnOnce() -> T) -> T {
    stack.borrow_mut().push(name.to_owned());
    let result = work();
    stack.borrow_mut().pop();
    result
}

impl Cycles {
    pub fn declaring<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        within(&self.declaring, name, work)
    }

    pub fn running<T>(&self, name: &str, work: impl FnOnce() -> T) -> T {
        within(&self.running, name, work)
    }

    pub fn note_import(&self, importer: &str, imported: &str) {
        if self.declaring.borrow().last().is_some_and(|name| name == importer) {
            self.imports.borrow_mut().entry(importer.to_owned()).or_default().push(imported.to_owned());
        }
    }

    /// Whether a module is running, or imports one that is, however indirectly.
    pub fn leads_to_running(&self, name: &str) -> bool {
        let (imports, running) = (self.imports.borrow(), self.running.borrow());
        let mut seen = HashSet::from([name]);
        let mut waiting = vec![name];
        while let Some(name) = waiting.pop() {
            if running.iter().any(|other| other == name) {
                return true;
            }
            waiting.extend(imports.get(name).into_iter().flatten().map(String::as_str).filter(|it| seen.insert(it)));
        }
        false
    }
}
