import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Badge } from "@/components/ui/notice";
import { Table, type TableColumn } from "@/components/ui/table";
import type { SessionDetail } from "@/lib/api/sessions";
import { singleQuestions } from "@/lib/protocol/question-flow";
import { QUESTION_PAGES } from "@/lib/protocol/question-pages";
import type { Protocol } from "@/lib/protocol/schema";

interface AnsweredQuestion {
  when: string;
  id: string;
  label: string;
  answer: ReactNode;
}

const WHEN = { eligibility: "after consent", before: "before the clips", after: "after the clips" };

const COLUMNS: TableColumn<AnsweredQuestion>[] = [
  { header: "Asked", cell: ({ when }) => <span className="whitespace-nowrap text-muted">{when}</span> },
  { header: "Question", wraps: true, stacked: "line", cell: ({ label }) => label },
  { header: "Answer", wraps: true, cell: ({ answer }) => <span className="whitespace-pre-line">{answer}</span> },
];

export function SessionAnswers({ session, protocol }: { session: SessionDetail; protocol: Protocol }): ReactNode {
  const [eligibility = [], ...later] = QUESTION_PAGES.map(({ name, field, questionsIn }) =>
    singleQuestions(questionsIn(protocol)).flatMap(({ id, label }) => {
      const answer = session[field]?.[id];
      return answer === undefined ? [] : { when: WHEN[name], id, label, answer };
    }),
  );
  const tries = (session.comprehensionTries ?? []).flatMap((given, at) =>
    (protocol.comprehension?.questions ?? []).map(({ id, label, options }) => {
      const isRight = options.some((option) => option.correct && option.label === given[id]);
      const answer = (
        <>
          {given[id]} {!isRight && <Badge tone="warning">wrong</Badge>}
        </>
      );
      return { when: `comprehension, try ${at + 1}`, id, label, answer };
    }),
  );
  const rows: AnsweredQuestion[] = [...eligibility, ...tries, ...later.flat()];
  if (rows.length === 0) return null;
  return (
    <Card title="Questionnaires">
      <Table stacks caption="Questionnaires" rows={rows} rowKey={({ when, id }) => `${when} ${id}`} columns={COLUMNS} />
    </Card>
  );
}
