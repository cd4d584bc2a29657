<?xml version="1.0" encoding="UTF-8"?>
<!-- Only names the jars that AutomataLibTime.java runs with. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>homhunt</groupId>
  <artifactId>automatalib-time</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>net.automatalib</groupId>
      <artifactId>automata-util</artifactId>
      <version>0.12.1</version>
    </dependency>
    <!-- AutomataLib's annotations, without which javac warns. -->
    <dependency>
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.42.0</version>
    </dependency>
  </dependencies>
</project>
