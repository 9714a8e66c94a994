import type { Answers, Question, SingleQuestion } from "./question-types";

// Apart from the schemas, which a participant's browser does not download.

/** Each item of a grid is a choice of its own, wherever answers are checked, stored or analysed. */
export function singleQuestions(questions: readonly Question[]): SingleQuestion[] {
  return questions.flatMap((question): SingleQuestion[] => {
    if (question.kind !== "grid") return [question];
    const { items, ...grid } = question;
    return items.map(({ id, label }) => ({
      ...grid,
      kind: "choice",
      id: `${grid.id}_${id}`,
      label: `${grid.label} [${label}]`,
    }));
  });
}

/** Those that are asked, given these answers. An answer to a question that is not asked opens no other. */
export function shownQuestions(questions: readonly Question[], answers: Readonly<Partial<Answers>>): Question[] {
  const asked = new Set<string>();
  return questions.filter((question) => {
    const { showIf } = question;
    if (showIf && !(asked.has(showIf.question) && showIf.answers.some((each) => each === answers[showIf.question])))
      return false;
    for (const { id } of singleQuestions([question])) asked.add(id);
    return true;
  });
}

/** Without the answers to questions that are not asked. */
export function shownAnswers(questions: readonly Question[], answers: Readonly<Partial<Answers>>): Answers {
  return Object.fromEntries(
    singleQuestions(shownQuestions(questions, answers)).flatMap(({ id }) => {
      const answer = answers[id];
      return answer === undefined ? [] : [[id, answer]];
    }),
  );
}
