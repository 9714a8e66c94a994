import { type FormEvent, type ReactNode, type SyntheticEvent, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { TextAreaField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { itemAt } from "@/lib/arrays";
import { withMark, withNumberClosed, withRating } from "@/lib/browser/rating-entry";
import { forgetScreenEntry } from "@/lib/browser/screen-entry";
import type { BrowserSession } from "@/lib/browser/session";
import type { Ratings } from "@/lib/browser/trial-answer";
import { COMMENT_LIMIT_CHARACTERS } from "@/lib/limits";
import type { BlindTrial } from "@/lib/protocol/blind";
import { firstValueOf } from "@/lib/protocol/scale-values";
import type { Scale } from "@/lib/protocol/scales";
import { INSTRUCTED_OPTIONS } from "@/lib/protocol/trial";
import { directionOfText } from "@/lib/protocol/words";
import { focusQuestion, Options, QuestionBox } from "./fields";
import { useScreenEntry } from "./hooks";
import { Actions, Page } from "./page";
import { Slider } from "./slider";
import { useRatingEntry } from "./use-rating-entry";
import { type Say, useSay } from "./words";

interface RatingFormProps {
  heading: string;
  session: BrowserSession;
  trial: BlindTrial;
  onAnswer: (given: Ratings) => void;
  onWatchAgain: () => void;
}

// No scale's id has a hyphen.
const INSTRUCTED = "instructed-answer";

function instructedScale(number: number, say: Say): Scale {
  return {
    kind: "labels",
    id: INSTRUCTED,
    name: say("instructedName"),
    question: say("instructedQuestion", { number }),
    labels: Array.from({ length: INSTRUCTED_OPTIONS }, (_, index) => String(index + 1)),
  };
}

/** The questions after a trial. A typed number answers the marked one. */
export function RatingForm({ heading, session, trial, onAnswer, onWatchAgain }: RatingFormProps): ReactNode {
  const say = useSay();
  const { protocol } = session.state;
  const form = useRef<HTMLFormElement>(null);
  const entered = useRef<HTMLFieldSetElement | null>(null);
  const scales = trial.instructed ? [...protocol.scales, instructedScale(trial.instructed, say)] : protocol.scales;
  const [entry, change] = useRatingEntry(scales, form);
  // The ratings are not kept: a reload shows the clip again, and nothing may be chosen beforehand.
  const [comment, setComment] = useScreenEntry(session, `trial ${trial.index}`, "");
  const [refused, setRefused] = useState(false);

  useEffect(() => focusQuestion(form.current, itemAt(protocol.scales, 0).id), [protocol]);

  /** Going to a question marks it. Coming back to the window does not, though that is a focus event too. */
  function enter({ target, type }: SyntheticEvent): void {
    const question = (target as Element).closest("fieldset");
    if (type === "focus" && question === entered.current) return;
    entered.current = question;
    const index = scales.findIndex(({ id }) => id === question?.name);
    change((before) => (question ? withMark(before, index) : withNumberClosed(before)));
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    const blank = entry.ratings.indexOf(undefined);
    if (blank >= 0) {
      setRefused(true);
      focusQuestion(form.current, itemAt(scales, blank).id);
      return;
    }
    const given = scales.map(({ id }, index) => [id, entry.ratings[index]]);
    const { [INSTRUCTED]: instructedAnswer, ...ratings } = Object.fromEntries(given);
    onAnswer({ ratings, comment, instructedAnswer });
    forgetScreenEntry(session);
  }

  return (
    <Page wide title={say("ratingTitle")} aside={heading}>
      {trial.kind === "practice" && trial.driving && <Notice tone="good">{say("practicePassed")}</Notice>}
      <form
        ref={form}
        onSubmit={submit}
        onFocus={enter}
        onPointerDownCapture={enter}
        autoComplete="off"
        className="space-y-4"
      >
        {scales.map((scale, question) => {
          const value = entry.ratings[question];
          const rate = (rating: number): void => change((before) => withRating(before, question, rating));
          const legend = (
            <>
              <span className="me-2 font-semibold">{scale.name}</span>{" "}
              <span dir={directionOfText(scale.question)}>{scale.question}</span>
            </>
          );
          return (
            <QuestionBox
              key={scale.id}
              name={scale.id}
              legend={legend}
              marked={entry.marked === question}
              problem={refused && value === undefined && say("answerNeeded")}
            >
              {scale.kind === "slider" ? (
                <Slider label={scale.name} low={scale.low} high={scale.high} value={value} onChange={rate} />
              ) : (
                <Options
                  scaleFrom={firstValueOf(scale)}
                  labels={scale.labels}
                  chosen={value === undefined ? undefined : value - firstValueOf(scale)}
                  onChoose={(index) => rate(index + firstValueOf(scale))}
                />
              )}
            </QuestionBox>
          );
        })}
        {protocol.comments && (
          <TextAreaField
            label={`${say("comment")} ${say("optional")}`}
            rows={2}
            dir="auto"
            maxLength={COMMENT_LIMIT_CHARACTERS}
            value={comment}
            onChange={(event) => setComment(event.target.value)}
          />
        )}
        <Actions>
          <Button type="submit" variant="primary" size="large" className="min-w-36">
            {say("next")}
          </Button>
          {trial.kind === "practice" && !trial.driving && (
            <Button size="large" onClick={onWatchAgain}>
              {say("watchAgain")}
            </Button>
          )}
          <p className="pointer-coarse:hidden ms-auto text-muted text-sm">{say("ratingKeys")}</p>
        </Actions>
      </form>
    </Page>
  );
}
