<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
<context>
    <name>RunFacts</name>
    <message numerus="yes">
        <source>%1: %2 over %n repeat(s)</source>
        <translation>
            <numerusform>%1: %2 over %n repeat</numerusform>
            <numerusform>%1: %2 over %n repeats</numerusform>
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
        <source>%1, %n thread(s)</source>
        <translation>
            <numerusform>%1, %n thread</numerusform>
            <numerusform>%1, %n threads</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::FrameModel</name>
    <message numerus="yes">
        <source>%1 a call, over %n call(s)</source>
        <translation>
            <numerusform>%1 a call, over %n call</numerusform>
            <numerusform>%1 a call, over %n calls</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::MainWindow</name>
    <message numerus="yes">
        <source>%n frame(s). Nothing has run yet.</source>
        <translation>
            <numerusform>%n frame. Nothing has run yet.</numerusform>
            <numerusform>%n frames. Nothing has run yet.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>loopscope::ProblemsView</name>
    <message numerus="yes">
        <source>In the file, %n time(s)</source>
        <translation>
            <numerusform>In the file, %n time</numerusform>
            <numerusform>In the file, %n times</numerusform>
        </translation>
    </message>
</context>
</TS>
