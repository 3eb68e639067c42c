import { Button } from "../ui/controls";
import { discardDrafts } from "../workspace/drafts";
import { dismiss, messages, type Message } from "../workspace/messages";
import { offers, restore, type Offer } from "../workspace/recovery";
import { listed } from "../workspace/wording";

function OfferBox({ offer }: { offer: Offer }) {
  const names = offer.map(([path, { takeFor }]) => (takeFor ? `a take of ${takeFor.name}` : `changes to ${path}`));
  const when = new Date(Math.max(...offer.map(([, { time }]) => time)));
  const discard = () =>
    confirm(`Delete ${listed(names)} for ever?`) ? discardDrafts(offer.map(([, draft]) => draft)) : undefined;
  return (
    <div class="message offer" role="status">
      <div>
        <p>
          The studio kept your work of {when.toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}:{" "}
          {listed(names)}.
        </p>
        <div class="row">
          <Button primary label="Bring it back" onClick={() => restore(offer)} />
          <Button label="Delete it" onClick={discard} />
        </div>
      </div>
    </div>
  );
}

function MessageBox({ message }: { message: Message }) {
  const { severity, text, lists = {} } = message;
  return (
    <div class={`message ${severity}`} role={severity === "news" ? "status" : "alert"}>
      <div>
        <p>{text}</p>
        {Object.entries(lists).map(
          ([heading, lines]) =>
            lines.length > 0 && (
              <details>
                <summary>{`${heading} (${lines.length})`}</summary>
                <p>{lines.join("\n")}</p>
              </details>
            ),
        )}
      </div>
      <Button compact icon="close" label="Dismiss" onClick={() => dismiss(message)} />
    </div>
  );
}

/** It has a place of its own on the page, and so covers nothing. Problems come before news. */
export function MessageList() {
  const isNews = ({ severity }: Message): number => Number(severity === "news");
  return (
    <section class="messages scroll" aria-label="Messages">
      {offers.value.map((offer) => (
        <OfferBox offer={offer} />
      ))}
      {messages.value
        .toSorted((a, b) => isNews(a) - isNews(b))
        .map((message) => (
          <MessageBox key={message.text} message={message} />
        ))}
    </section>
  );
}
