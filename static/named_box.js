// Edits are numbered, and until the server has heard the latest one the box keeps what was typed, so a slow reply never
// overwrites newer typing. Typing replaces text that the person did not type.
export default {
  template: `<input autocomplete="off" :value="pending ? latest.text : text" @input="send(null)" @keydown.enter="enter" @focus="select" @mousedown.prevent="take" />`,
  props: { subject: String, text: String, token: String, heard: Number },
  emits: ["edit"],
  data() {
    return { latest: { number: this.heard }, pressed: null };
  },
  computed: {
    pending() {
      return this.heard < this.latest.number;
    },
  },
  watch: {
    subject(subject) {
      if (subject === this.pressed) this.pressed = null;
    },
    text(text) {
      if (text !== this.$el.value && !this.pending && document.activeElement === this.$el) this.$nextTick(this.select);
    },
  },
  mounted() {
    addEventListener("upcard-resumed", this.resend);
    addEventListener("click", this.follow);
  },
  unmounted() {
    removeEventListener("upcard-resumed", this.resend);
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
      this.latest = { number: this.latest.number + 1, subject: this.pressed ?? this.subject, text: this.$el.value, token };
      this.$emit("edit", this.latest);
    },
    resend() {
      if (this.pending) this.$emit("edit", this.latest);
    },
  },
};
