<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>natgrad</groupId>
    <artifactId>natgrad</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>natgrad-kernels-cpu</artifactId>
  <description>Wave kernels on the Vector API</description>

  <properties>
    <javac.modules>jdk.incubator.vector</javac.modules>
  </properties>

  <dependencies>
    <dependency>
      <groupId>natgrad</groupId>
      <artifactId>natgrad-kernels-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
