/** What stands in for a module that a package leaves out of its browser build. */

export default {};
