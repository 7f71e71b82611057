<?xml version="1.0" encoding="UTF-8"?>
<!-- Standard output is for results and the ready line, so everything goes to standard error. -->
<configuration>
  <contextListener class="ch.qos.logback.classic.jul.LevelChangePropagator"/>

  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%date{yyyy-MM-dd'T'HH:mm:ss.SSSX, UTC} %-5level %logger{0}: %message%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.aviary" level="${AVIARY_LOG_LEVEL:-${aviary.logLevel:-WARN}}"/>
  <!-- It logs each refused login with a stack trace, and then throws it too. -->
  <logger name="org.apache.arrow.flight.auth2.ClientHandshakeWrapper" level="OFF"/>
  <root level="${AVIARY_LIBRARY_LOG_LEVEL:-ERROR}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
