package dev.kiln.compact;

import dev.kiln.rig.Event;
import java.util.List;
import java.util.Objects;

/** Codes a rig's events, and the payloads of event keys as changes to them. */
final class EventCodec extends Codec {
    static final Event BLANK = new Event("");

    private final NameCodec text;
    private final SymbolContext number = coder.field();
    private final DecimalFloat real = new DecimalFloat(coder, 0);
    private List<Event> definitions = List.of();

    EventCodec(Coder coder, NameCodec.Pool names) {
        super(coder);
        this.text = names.name();
    }

    List<Event> definitions(List<Event> given) {
        definitions = number.list(given, BLANK, event -> changes(event, BLANK));
        return definitions;
    }

    /** The event of a key. */
    Event code(Event given) {
        int index = -1;
        for (int i = 0; coder.isWriting() && i < definitions.size() && index < 0; i++) {
            index = definitions.get(i).name().equals(given.name()) ? i : -1;
        }
        index = coder.index(number.natural(index + 1), definitions.size() + 1) - 1;
        Event base = index < 0 ? BLANK : definitions.get(index);
        return number.flag(!given.equals(base)) ? changes(given, base) : base;
    }

    private Event changes(Event given, Event base) {
        return new Event(
                text.code(given.name(), base.name()),
                number.near(given.intValue(), base.intValue()),
                real.code(given.floatValue(), base.floatValue()),
                text.code(given.text(), base.text()),
                text.optional(given.audio(), Objects.requireNonNullElse(base.audio(), "")),
                real.code(given.volume(), base.volume()),
                real.code(given.balance(), base.balance()));
    }
}
