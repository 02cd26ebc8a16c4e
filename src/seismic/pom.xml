<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>natgrad</groupId>
    <artifactId>natgrad</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>natgrad-seismic</artifactId>
  <description>Grids, surveys, waveform inversion and file formats</description>

  <dependencies>
    <dependency>
      <groupId>natgrad</groupId>
      <artifactId>natgrad-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>natgrad</groupId>
      <artifactId>natgrad-kernels-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>natgrad</groupId>
      <artifactId>natgrad-kernels-cpu</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>tornado</id>
      <activation>
        <property>
          <name>tornado</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>natgrad</groupId>
          <artifactId>natgrad-kernels-tornado</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
