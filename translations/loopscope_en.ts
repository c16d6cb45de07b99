<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
<context>
    <name>Engine</name>
    <message numerus="yes">
        <source>%Ln smaller change(s)</source>
        <translation>
            <numerusform>%Ln smaller change</numerusform>
            <numerusform>%Ln smaller changes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Slow steps raise the mean. %n step(s) took far longer than the others, and the slowest %1.</source>
        <translation>
            <numerusform>Slow steps raise the mean. %n step took far longer than the others: %1.</numerusform>
            <numerusform>Slow steps raise the mean. %n steps took far longer than the others, and the slowest %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 on %n thread(s), imbalance %2</source>
        <translation>
            <numerusform>%1 on %n thread, imbalance %2</numerusform>
            <numerusform>%1 on %n threads, imbalance %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln smaller block(s)</source>
        <translation>
            <numerusform>%Ln smaller block</numerusform>
            <numerusform>%Ln smaller blocks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 median (%2 to %3) over %n call(s)</source>
        <translation>
            <numerusform>%1 median (%2 to %3) over %n call</numerusform>
            <numerusform>%1 median (%2 to %3) over %n calls</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>ONNX Runtime: %1, mean of %n run(s); %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</source>
        <translation>
            <numerusform>ONNX Runtime: %1, mean of %n run; %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</numerusform>
            <numerusform>ONNX Runtime: %1, mean of %n runs; %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The work of %Ln launch(es) is not recorded, so idle time is unreliable.</source>
        <translation>
            <numerusform>The work of %Ln launch is not recorded, so idle time is unreliable.</numerusform>
            <numerusform>The work of %Ln launches is not recorded, so idle time is unreliable.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln slice(s) with an impossible duration are suspect, and were left out.</source>
        <translation>
            <numerusform>%Ln slice with an impossible duration is suspect, and was left out.</numerusform>
            <numerusform>%Ln slices with an impossible duration are suspect, and were left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln send(s) and receive(s) are left out, because the trace does not give their peers.</source>
        <translation>
            <numerusform>%Ln send or receive is left out, because the trace does not give its peer.</numerusform>
            <numerusform>%Ln sends and receives are left out, because the trace does not give their peers.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 to launch and %2 in all, medians of %n run(s)</source>
        <translation>
            <numerusform>%1 to launch and %2 in all, medians of %n run</numerusform>
            <numerusform>%1 to launch and %2 in all, medians of %n runs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 of %2 lost to other work; %3 of CPU time, %Ln involuntary switch(es)</source>
        <translation>
            <numerusform>%1 of %2 lost to other work; %3 of CPU time, %Ln involuntary switch</numerusform>
            <numerusform>%1 of %2 lost to other work; %3 of CPU time, %Ln involuntary switches</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s), without start times</source>
        <translation>
            <numerusform>%Ln row, without start times</numerusform>
            <numerusform>%Ln rows, without start times</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln slice(s) over %1</source>
        <translation>
            <numerusform>%Ln slice over %1</numerusform>
            <numerusform>%Ln slices over %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1%, median of %n pair(s)</source>
        <translation>
            <numerusform>%1%, median of %n pair</numerusform>
            <numerusform>%1%, median of %n pairs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1, with %n kernel(s) from the cache</source>
        <translation>
            <numerusform>%1, with %n kernel from the cache</numerusform>
            <numerusform>%1, with %n kernels from the cache</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %2 over %n repeat(s)</source>
        <translation>
            <numerusform>%1: %2 over %n repeat</numerusform>
            <numerusform>%1: %2 over %n repeats</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n kernel(s) compiled for %1. Nothing has run.</source>
        <translation>
            <numerusform>%n kernel compiled for %1. Nothing has run.</numerusform>
            <numerusform>%n kernels compiled for %1. Nothing has run.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n pass(es).</source>
        <translation>
            <numerusform>%n pass.</numerusform>
            <numerusform>%n passes.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n frame(s). Nothing has run yet.</source>
        <translation>
            <numerusform>%n frame. Nothing has run yet.</numerusform>
            <numerusform>%n frames. Nothing has run yet.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1. %n kind(s) of problem: see Problems.</source>
        <translation>
            <numerusform>%1. %n kind of problem: see Problems.</numerusform>
            <numerusform>%1. %n kinds of problem: see Problems.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 over %Ln run(s), one each %2 while timed</source>
        <translation>
            <numerusform>%1 over %Ln run, one each %2 while timed</numerusform>
            <numerusform>%1 over %Ln runs, one each %2 while timed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Totals in the range, on all threads: %1 of measured time, with %Ln sample(s).</source>
        <translation>
            <numerusform>Totals in the range, on all threads: %1 of measured time, with %Ln sample.</numerusform>
            <numerusform>Totals in the range, on all threads: %1 of measured time, with %Ln samples.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s) in prefill</source>
        <translation>
            <numerusform>%Ln request in prefill</numerusform>
            <numerusform>%Ln requests in prefill</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln request(s) in decode</source>
        <translation>
            <numerusform>%Ln request in decode</numerusform>
            <numerusform>%Ln requests in decode</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln token(s)</source>
        <translation>
            <numerusform>%Ln token</numerusform>
            <numerusform>%Ln tokens</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n rank(s)</source>
        <translation>
            <numerusform>%n rank</numerusform>
            <numerusform>%n ranks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n kind(s) of problem</source>
        <translation>
            <numerusform>%n kind of problem</numerusform>
            <numerusform>%n kinds of problem</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln sample(s)</source>
        <translation>
            <numerusform>%Ln sample</numerusform>
            <numerusform>%Ln samples</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln thread(s)</source>
        <translation>
            <numerusform>%Ln thread</numerusform>
            <numerusform>%Ln threads</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln function(s)</source>
        <translation>
            <numerusform>%Ln function</numerusform>
            <numerusform>%Ln functions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln source file(s)</source>
        <translation>
            <numerusform>%Ln source file</numerusform>
            <numerusform>%Ln source files</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln sample(s) or mapping(s) were lost, because they came faster than they were read.</source>
        <translation>
            <numerusform>%Ln sample or mapping was lost, because it came before it could be read.</numerusform>
            <numerusform>%Ln samples or mappings were lost, because they came faster than they were read.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Under %Ln call(s) of %1</source>
        <translation>
            <numerusform>Under %Ln call of %1</numerusform>
            <numerusform>Under %Ln calls of %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln sample(s), for %2 of processor time on all threads.</source>
        <translation>
            <numerusform>%1: %Ln sample, for %2 of processor time on all threads.</numerusform>
            <numerusform>%1: %Ln samples, for %2 of processor time on all threads.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n version(s)</source>
        <translation>
            <numerusform>%n version</numerusform>
            <numerusform>%n versions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 for %n row(s)</source>
        <translation>
            <numerusform>%1 for %n row</numerusform>
            <numerusform>%1 for %n rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1%, of %n run(s) against as many after them</source>
        <translation>
            <numerusform>%1%, of %n run against as many after them</numerusform>
            <numerusform>%1%, of %n runs against as many after them</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 over %Ln untimed run(s), one each %2</source>
        <translation>
            <numerusform>%1 over %Ln untimed run, one each %2</numerusform>
            <numerusform>%1 over %Ln untimed runs, one each %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The median of %n launch(es) on the same grid</source>
        <translation>
            <numerusform>The median of %n launch on the same grid</numerusform>
            <numerusform>The median of %n launches on the same grid</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The median of %n launch(es), none known to have this grid</source>
        <translation>
            <numerusform>The median of %n launch, none known to have this grid</numerusform>
            <numerusform>The median of %n launches, none known to have this grid</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>At the dump, %1 is allocated, and %Ln segment(s) reserve %2.</source>
        <translation>
            <numerusform>At the dump, %1 is allocated, and %Ln segment reserves %2.</numerusform>
            <numerusform>At the dump, %1 is allocated, and %Ln segments reserve %2.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>TensorRT: %1, mean of %n run(s); %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</source>
        <translation>
            <numerusform>TensorRT: %1, mean of %n run; %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</numerusform>
            <numerusform>TensorRT: %1, mean of %n runs; %2 is on the model&apos;s nodes. Fused: %3. Unmatched: %4 of the profile, %5 of the model.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln event(s), with a peak of %1</source>
        <translation>
            <numerusform>%Ln event, with a peak of %1</numerusform>
            <numerusform>%Ln events, with a peak of %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 and %n more</source>
        <translation>
            <numerusform>%1 and %n more</numerusform>
            <numerusform>%1 and %n more</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The shortest %Ln slice(s) are left out, so a gap here may not be one.</source>
        <translation>
            <numerusform>The shortest %Ln slice is left out, so a gap here may not be one.</numerusform>
            <numerusform>The shortest %Ln slices are left out, so a gap here may not be one.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more row(s) are left out.</source>
        <translation>
            <numerusform>%Ln more row is left out.</numerusform>
            <numerusform>%Ln more rows are left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Only the first %Ln row(s) are shown.</source>
        <translation>
            <numerusform>Only the first %Ln row is shown.</numerusform>
            <numerusform>Only the first %Ln rows are shown.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>ONNX Runtime does the work of %n call(s) in %1, as %2. Here it takes %3. Both are times within a whole run.</source>
        <translation>
            <numerusform>ONNX Runtime does the work of %n call in %1, as %2. Here it takes %3. Both are times within a whole run.</numerusform>
            <numerusform>ONNX Runtime does the work of %n calls in %1, as %2. Here it takes %3. Both are times within a whole run.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n operator(s) ran with different shapes</source>
        <translation>
            <numerusform>%n operator ran with different shapes</numerusform>
            <numerusform>%n operators ran with different shapes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>GraphPainter</name>
    <message numerus="yes">
        <source>%Ln node(s)</source>
        <translation>
            <numerusform>%Ln node</numerusform>
            <numerusform>%Ln nodes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Prompts</name>
    <message numerus="yes">
        <source>Loopscope&apos;s own kernels cannot run this model. ONNX Runtime can profile it instead.

The first of %n blocker(s) is at %1</source>
        <translation>
            <numerusform>Loopscope&apos;s own kernels cannot run this model. ONNX Runtime can profile it instead.

There is %n blocker, at %1</numerusform>
            <numerusform>Loopscope&apos;s own kernels cannot run this model. ONNX Runtime can profile it instead.

The first of %n blockers is at %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message numerus="yes">
        <source>%n quiet track(s)</source>
        <translation>
            <numerusform>%n quiet track</numerusform>
            <numerusform>%n quiet tracks</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::FrameModel</name>
    <message numerus="yes">
        <source>%1 a call, over %n call(s)</source>
        <translation>
            <numerusform>%1 a call, over %n call</numerusform>
            <numerusform>%1 a call, over %n calls</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::Histogram</name>
    <message numerus="yes">
        <source>%Ln call(s) from %1 to %2</source>
        <translation>
            <numerusform>%Ln call from %1 to %2</numerusform>
            <numerusform>%Ln calls from %1 to %2</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln call(s)</source>
        <translation>
            <numerusform>%Ln call</numerusform>
            <numerusform>%Ln calls</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::InspectorView</name>
    <message numerus="yes">
        <source>%1 in %Ln slice(s), launched from this thread</source>
        <translation>
            <numerusform>%1 in %Ln slice, launched from this thread</numerusform>
            <numerusform>%1 in %Ln slices, launched from this thread</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::OverviewView</name>
    <message numerus="yes">
        <source>%1: %Ln step(s), median %2</source>
        <translation>
            <numerusform>%1: %Ln step, median %2</numerusform>
            <numerusform>%1: %Ln steps, median %2</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::PassList</name>
    <message numerus="yes">
        <source>%n unchanged pass(es)</source>
        <translation>
            <numerusform>%n unchanged pass</numerusform>
            <numerusform>%n unchanged passes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Nested build of %n pass(es)</source>
        <translation>
            <numerusform>Nested build of %n pass</numerusform>
            <numerusform>Nested build of %n passes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::QueryView</name>
    <message numerus="yes">
        <source>The first %Ln row(s)</source>
        <translation>
            <numerusform>The first %Ln row</numerusform>
            <numerusform>The first %Ln rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s)</source>
        <translation>
            <numerusform>%Ln row</numerusform>
            <numerusform>%Ln rows</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::gui::SearchBar</name>
    <message numerus="yes">
        <source>%Ln match(es)</source>
        <translation>
            <numerusform>%Ln match</numerusform>
            <numerusform>%Ln matches</numerusform>
        </translation>
    </message>
</context>
</TS>
