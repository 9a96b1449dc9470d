// A text box whose text the server may change. Edits are numbered, and until the server has heard the latest one the
// box keeps what was typed, so a slow reply never overwrites newer typing.
export default {
  template: `<input :value="pending ? typed : text" :data-pending="pending || null" @input="edit" />`,
  props: { text: String, heard: Number },
  emits: ["edit"],
  data() {
    return { typed: "", edits: this.heard };
  },
  computed: {
    pending() {
      return this.heard < this.edits;
    },
  },
  mounted() {
    addEventListener("upcard-resumed", this.resend);
  },
  unmounted() {
    removeEventListener("upcard-resumed", this.resend);
  },
  methods: {
    edit(event) {
      this.typed = event.target.value;
      this.$emit("edit", { number: ++this.edits, text: this.typed });
    },
    resend() {
      if (this.pending) this.$emit("edit", { number: this.edits, text: this.typed });
    },
  },
};
