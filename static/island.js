// Renders its contents in a component of their own, which Vue leaves alone until they change. `edition` is a new object
// only when the server sends this element again, which it does when a child is added or removed.
export default {
  inheritAttrs: false,
  props: ["edition"],
  setup(props, { slots }) {
    const contents = { props: ["edition"], render: () => slots.default() };
    return () => Vue.h(contents, { edition: props.edition });
  },
};
