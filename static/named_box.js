// The box shows `typed`, the latest edit, until the server has heard it. Typing replaces text that the person did not type.
export default {
  template: `<input autocomplete="off" :value="typed?.text ?? text" @input="send(null)" @keydown.enter="enter" @focus="select" @mousedown.prevent="take" />`,
  props: { subject: String, text: String, token: String, typed: Object },
  emits: ["edit"],
  data() {
    return { pressed: null };
  },
  watch: {
    subject(subject) {
      if (subject === this.pressed) this.pressed = null;
    },
    text(text) {
      if (text !== this.$el.value && !this.typed && document.activeElement === this.$el) this.$nextTick(this.select);
    },
  },
  mounted() {
    addEventListener("click", this.follow);
  },
  unmounted() {
    removeEventListener("click", this.follow);
  },
  methods: {
    select() {
      this.$el.select();
    },
    take() { // in place of the browser's own handling, after which WebKit would drop the selection
      this.$el.focus();
      this.select();
    },
    follow({ target }) {
      const subject = target.closest("[data-subject]")?.dataset.subject;
      if (subject) this.pressed = this.pressed || subject !== this.subject ? subject : null;
      else if (target.closest(".press")) this.pressed = null;
    },
    enter({ repeat }) {
      if (!repeat) this.send(this.token);
    },
    send(token) {
      this.$emit("edit", { subject: this.pressed ?? this.subject, text: this.$el.value, token });
    },
  },
};
