/**
 * The internal state and steps of nodes. Their keys are symbols, which no app enumerates or collides with, and which
 * a form's named controls cannot hide.
 */

export const TYPE = Symbol('type');
export const DOCUMENT = Symbol('node document');
export const PARENT = Symbol('parent');
export const FIRST = Symbol('first child');
export const LAST = Symbol('last child');
export const PREVIOUS = Symbol('previous sibling');
export const NEXT = Symbol('next sibling');
export const CHILD_COUNT = Symbol('child count');
export const ELEMENT_COUNT = Symbol('child element count');
/** Goes up when a node's list of children changes. */
export const CHILDREN_VERSION = Symbol('children version');
/** The document or shadow root that is a connected node's root. Null for a node that is not connected. */
export const SCOPE = Symbol('scope');
export const OBSERVERS = Symbol('registered observers');

export const DATA = Symbol('data');
export const NAMESPACE = Symbol('namespace');
export const PREFIX = Symbol('prefix');
export const LOCAL_NAME = Symbol('local name');
export const ATTRIBUTES = Symbol('attributes');
export const SHADOW = Symbol('shadow root');
/** Of a shadow root, and of a template's contents. */
export const HOST = Symbol('host');
/** A shadow root's mode and options. No other node has it. */
export const SHADOW_INIT = Symbol('shadow root options');
export const CUSTOM = Symbol('custom element state');
export const IDS = Symbol('elements by id');
export const ABOUT = Symbol('about the document');

/** A copy of a node without its children, in a given document. */
export const COPY = Symbol('copy');
export const CREATE_TEXT = Symbol('create text');
export const CREATE_FRAGMENT = Symbol('create fragment');

// The steps that an element's interface may have.
/** Returns what stands for the element, where that is a proxy. */
export const ON_CREATE = Symbol('creation steps');
/** For attributes with no namespace. */
export const ON_ATTRIBUTE = Symbol('attribute change steps');
/** Only for the root of what was inserted or removed, connected or not. */
export const ON_INSERT = Symbol('insertion steps');
export const ON_REMOVE = Symbol('removing steps');
/** For each element that enters or leaves a document. No app code may run in these. */
export const ON_CONNECT = Symbol('connection steps');
export const ON_DISCONNECT = Symbol('disconnection steps');
export const AFTER_CONNECT = Symbol('post-connection steps');
export const ON_CHILDREN = Symbol('children changed steps');
export const ON_CLONE = Symbol('cloning steps');
export const ON_ADOPT = Symbol('adopting steps');
/** The parser has given the element its children. */
export const ON_PARSED = Symbol('parsed');
