export const ELIGIBILITY = [
  {
    kind: "choice",
    id: "drives",
    label: "Do you drive?",
    options: [
      { label: "Yes", quota: 2 },
      { label: "No", quota: 1 },
      { label: "I am not sure", screensOut: true },
    ],
  },
  {
    kind: "number",
    id: "years",
    label: "For how many years?",
    least: 2,
    showIf: { question: "drives", answers: ["Yes"] },
  },
];

export const COMPREHENSION = {
  questions: [
    {
      id: "task",
      label: "What will you judge?",
      options: [{ label: "The scenery" }, { label: "The movement", correct: true }, { label: "The speed" }],
    },
  ],
};

export const FOLLOW_UPS = [
  { kind: "choice", id: "plays", label: "Do you play racing games?", options: ["Often", "Never"] },
  {
    kind: "grid",
    id: "likes",
    label: "How much do you agree?",
    required: true,
    options: ["Disagree", "Neither", "Agree"],
    items: [
      { id: "online", label: "I like to race online" },
      { id: "alone", label: "I like to race alone" },
    ],
    showIf: { question: "plays", answers: ["Often"] },
  },
];
